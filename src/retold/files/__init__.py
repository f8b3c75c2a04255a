"""A user's file to text."""
