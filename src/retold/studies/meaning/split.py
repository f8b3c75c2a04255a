"""What the matcher by meaning may learn from. The prompts and groups are split as for the search by words."""

from pathlib import Path
from typing import NamedTuple

from retold.studies.checking.material import is_held_out
from retold.studies.meaning.events import held_out_reports
from retold.studies.meaning.translations import NEWS, Story, read_stories


class Translations(NamedTuple):
    training: dict[str, list[Story]]
    """By kind, for the languages that are learnt from."""
    held_out: dict[str, list[Story]]
    news: dict[str, list[Story]]
    """Every story that people translated."""
    reports: list[tuple[str, str]]
    """Pairs of the news stories that report one event. Nothing is learnt from them."""


def read_translations(corpus: Path, kinds: list[str]) -> Translations:
    """Only the `kinds` are learnt from, so that the other languages show what holds for one never seen."""
    stories = read_stories(corpus)
    news = {kind: each for kind, each in stories.items() if kind.startswith(NEWS)}
    reports = held_out_reports(next(iter(news.values()))) if news else []
    reported = {group for pair in reports for group in pair}
    training = {
        kind: [
            each
            for each in stories.get(kind, ())
            if not is_held_out(each.group) and each.group not in reported
        ]
        for kind in kinds
    }
    held_out = {kind: [each for each in own if is_held_out(each.group)] for kind, own in stories.items()}
    training, held_out = ({kind: own for kind, own in part.items() if own} for part in (training, held_out))
    return Translations(training, held_out, news, reports)
