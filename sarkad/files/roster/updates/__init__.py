"""Bringing a file into a roster that already has characters."""
