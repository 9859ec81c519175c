"""What the browser keeps, and how it changes: its keys, saved fights, undo, backup and restore."""
