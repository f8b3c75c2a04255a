"""A direction model from a user's own pairs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.precedence.comparison import compare_texts
from retold.precedence.direction import check_text, resolve
from retold.precedence.model import Model
from retold.precedence.training import Examples, Trainer

LEAST_PAIRS = 20

_SET = "own"


def train_direction(pairs: Iterable[tuple[str, str] | Pair]) -> Model:
    """Learn from (original, rewritten) pairs alone. Word counts and the weight of context stay the package's.

    `provenance` tells how many pairs were used, and why any were not.
    """
    shipped, found, groups, skipped = resolve(None), [], [], Counter[str]()
    group_of: dict[str, int] = {}
    for number, given in enumerate(pairs):
        pair = given if isinstance(given, Pair) else Pair(f"pair {number + 1}", *given)
        for text in (pair.original, pair.rewritten):
            check_text(pair.name, text)
        compared = compare_texts(pair.original, pair.rewritten, shipped.language)
        if isinstance(compared, str):
            skipped[compared] += 1
        else:
            found.append(compared)
            groups.append(group_of.setdefault(pair.writer or " ".join(pair.original.split()), number))
    if len(found) < LEAST_PAIRS or len(group_of) < 2:
        causes = "".join(f"; {count} skipped because {cause}" for cause, count in skipped.items())
        raise RetoldError(
            f"training needs at least {LEAST_PAIRS} usable pairs in 2 groups, "
            f"and there are {len(found)} in {len(group_of)}{causes}"
        )
    trainer = Trainer(
        {_SET: Examples("the pairs that the model was trained on", found, groups)}, shipped.language
    )
    model = trainer.model([_SET], {"pairs": {_SET: len(found)}, "skipped": dict(skipped)})
    return replace(model, weighing=model.weighing._replace(context=shipped.weighing.context))
