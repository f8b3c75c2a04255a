"""Aligning two texts by meaning, where no other documents show what the subject alone explains.

`sentences` reads each text, `links` proposes pairs of sentences that may match, `candidates` chains them into
passages, and `passages` scores those and joins them with the passages by words. `aligner.align` runs it all.
"""
