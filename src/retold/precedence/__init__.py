"""Which of two versions of a text came first, if either came from the other.

Ways of rewriting pull in opposite directions: people simplify, language models embellish, and translation machines
choose commoner phrases than the author did. So there is no single rule. `comparison` describes a pair, `classifier`
weighs each known kind of rewriting in each direction against ways in which neither text came from the other, and
`novelty` withholds the verdict on a pair that is unlike any that the model learnt from.
"""
