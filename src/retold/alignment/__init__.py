"""Passage alignment: which parts of a text were taken from which parts of a source.

`chains` and `seeds` find places that share rare words, `growth` widens them to spans, `boundaries` places
their ends and `evidence` describes them, so that `selection` can keep those that the model believes.
"""
