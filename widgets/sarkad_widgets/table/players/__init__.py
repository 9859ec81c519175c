"""What players are shown, and what they propose."""
