"""Sheets and fights as plain data, for files, forms and overrides alike."""
