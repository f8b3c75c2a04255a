"""A reader for each file format. Its `extract` returns the text, and records what it left out."""
