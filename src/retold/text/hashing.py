"""Odd multipliers that spread the bits of a 64-bit hash. Stored indexes and models depend on their values.

Both are constants of the SplitMix64 generator.
"""

import numpy as np

GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
"""2 ** 64 divided by the golden ratio, for multiplicative hashing."""
SPLITMIX = np.uint64(0xBF58476D1CE4E5B9)
"""For a round of xor-shift and multiply."""
