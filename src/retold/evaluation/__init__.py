"""Folds, intervals and measures."""
