"""The Report tab: the text to post."""
