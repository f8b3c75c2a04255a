"""Intrinsic plagiarism detection: finding passages that do not fit their document, with no sources.

`language` gives each token features, and `profile` sums them by sentence. `boundaries` finds where they change,
`segments` describes the text between such boundaries for networks to score, and `marking` turns the scores into
passages. `scan.scan` runs it all.
"""
