"""Chong and Specia (2012): telling an original from its rewrite."""
