"""Checking documents: from the passages that they share to findings, with shares, pairs and groups."""
