"""Finding reuse by what sentences mean: rewrites that keep few words, and translations.

It needs the extra `meaning`. Cheap vectors (`static`, `vectors`) find where to look (`retrieval`), a sentence
`encoder` reads only those places, and a judge (`evidence`, `model`) keeps the `chains` of sentences that a shared
topic does not explain.
"""
