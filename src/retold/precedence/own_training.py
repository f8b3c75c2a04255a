"""A direction model from a user's own pairs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.precedence.comparison import prepare
from retold.precedence.direction import check_text, resolve
from retold.precedence.examples import Given, drafts, examples
from retold.precedence.model import CurrentModel
from retold.precedence.training import About, Trainer

LEAST_PAIRS = 20

_KIND = "own"


def train_direction(pairs: Iterable[tuple[str, str] | Pair]) -> CurrentModel:
    """Learn from (original, rewritten) pairs alone. Word counts and the weight of context stay the package's.

    `provenance` tells how many pairs were used, and why any were not.
    """
    shipped, usable, skipped = resolve(None), [], Counter[str]()
    assert isinstance(shipped, CurrentModel)
    group_of: dict[str, int] = {}
    for number, given in enumerate(pairs):
        pair = given if isinstance(given, Pair) else Pair(f"pair {number + 1}", *given)
        for text in (pair.original, pair.rewritten):
            check_text(pair.name, text)
        sides = prepare(shipped.read(pair.original), shipped.read(pair.rewritten), shipped.language)
        if isinstance(sides, str):
            skipped[sides] += 1
        else:
            group = group_of.setdefault(pair.writer or " ".join(pair.original.split()), len(group_of))
            usable.append(Given(pair.original, pair.rewritten, _KIND, group))
    if len(usable) < LEAST_PAIRS or len(group_of) < 2:
        causes = "".join(f"; {count} skipped because {cause}" for cause, count in skipped.items())
        raise RetoldError(
            f"training needs at least {LEAST_PAIRS} usable pairs in 2 groups, "
            f"and there are {len(usable)} in {len(group_of)}{causes}"
        )
    kinds = {_KIND: About("the pairs that the model was trained on", _KIND)}
    trainer = Trainer(examples(drafts(usable, seed=0), shipped.language), kinds, shipped.language)
    model = trainer.model(kinds, {"pairs": dict(trainer.counts), "skipped": dict(skipped)})
    return replace(model, context=shipped.context)
