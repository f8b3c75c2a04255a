"""Normalising with offsets kept; words, punctuation, spans and sentences; the parts of a document."""
