"""Finding reuse by what sentences mean: rewrites that keep few words, and translations.

It needs the extra `meaning`. Cheap vectors (`codes`) find where to look (`queries`, `leads`), a sentence encoder
(`encoding`) reads only those places, and a judge (`evidence`, `model`) keeps the `chains` of sentences that a
shared topic does not explain. `pair` aligns two texts, which have no library around them.
"""
