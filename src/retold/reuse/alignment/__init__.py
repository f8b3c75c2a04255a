"""Passage alignment: which parts of a text were taken from which parts of a source.

`seeds` finds places that share rare words, `growth` widens them to spans, `boundaries` places their ends
and `evidence` describes them, so that `aligner` can keep those that the model believes.
"""
