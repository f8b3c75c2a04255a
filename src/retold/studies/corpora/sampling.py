"""Seeded samples."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def sample(items: Sequence[Item], count: int | None, seed: int | str) -> list[Item]:
    """`count` of the items, in their own order. All of them, if there are no more or `count` is None."""
    if count is None or count >= len(items):
        return list(items)
    return [items[index] for index in sorted(random.Random(seed).sample(range(len(items)), count))]
