"""Times `retold index` and `retold check` as whole commands, and scores the check beside three peers.

    python benchmarks/check.py SOURCES SUSPICIOUS [--peers BIN] [--times 10]

The folders hold PAN-PC-09's `.txt` and `.xml` files. BIN has the commands of `copy-spotter`, `text-matcher` and
`alcove-dux`.
"""
