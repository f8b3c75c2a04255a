"""Normalising with offsets kept, words, sentences and annotation."""
