"""Which of two versions of a text came first.

Ways of rewriting pull in opposite directions: people simplify, language models embellish, and translation
machines choose commoner phrases than the author did. So no single ranker is used. `comparison` describes a
pair, `specialists` know one kind of rewriting each, and `model` lets each speak only as far as the pair
resembles its kind, against a cautious general rule for kinds that none of them knows.
"""
