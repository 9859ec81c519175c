"""Adding and editing one character."""
