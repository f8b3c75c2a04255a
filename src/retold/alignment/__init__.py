"""Text alignment: which passages of a text were taken from which passages of a source.

The method is seed and extend. `chains` and `seeds` find places where the two share rare words, and `growth` extends
them to candidate passages. Small networks then refine each candidate's ends (`boundaries`) and score it
(`evidence`), and `selection` keeps those that pass. `aligner.align` runs it all.
"""
