"""News stories that report one event. Half of the events are kept out of training, to measure false matches on."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components

from retold.studies.meaning.topics import resemblance
from retold.studies.meaning.translations import Story

_SAME_EVENT = 0.15  # as the cosine of two stories


def held_out_reports(stories: Sequence[Story]) -> list[tuple[str, str]]:
    """Pairs of groups. An event is a cluster of such pairs, and every other one is held out, from the largest down."""
    alike = resemblance([" ".join(each.source) for each in stories]) >= _SAME_EVENT
    _, events = connected_components(alike)
    held_out = (-np.bincount(events)).argsort(kind="stable")[::2]
    return [
        (stories[one].group, stories[other].group)
        for one, other in np.argwhere(np.triu(alike))
        if events[one] in held_out
    ]
