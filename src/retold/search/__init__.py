"""Finding what a document shares with the sources in an index.

`query` looks the document up. Each matcher (`copies`, `rewording`) proposes passages around the hits, one
judge (`evidence`, `model`) keeps those that the topic alone does not explain, and `search` ties these together.
"""
