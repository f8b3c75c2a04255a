from pathlib import Path

from retold.meaning.model import resolve as resolve_judge
from retold.search.model import resolve
from retold.studies.checking.classes import Trials
from retold.studies.checking.material import is_held_out, read_journal, read_material
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.meaning import trials as measures
from retold.studies.meaning.split import read_translations
from retold.studies.scratch import scratch_for

_SMALL_BATCH, _RING_ROUNDS, _LANGUAGES_OF_A_REPORT = 3, 1, 4


def run(
    *, corpus: Path, model: Path, judge: Path, translations: list[str], seed: int, record: Path
) -> Record:
    """On the prompts, groups and events that are held out, and on a journal that nothing learns from."""
    material, stories = read_material(corpus).part(is_held_out), read_translations(corpus, translations)
    options = {"model": resolve(model), "meaning": True, "meaning_judge": resolve_judge(judge)}
    with scratch_for(record) as folder:
        trials = Trials(folder, options, seed)
        figures = {
            "honest": trials.honest(material.classes),
            "honest_in_threes": trials.honest(material.classes, _SMALL_BATCH),
            "rewrites": trials.rewrites(material),
            "translations": measures.translations(trials, stories.held_out, material.essays()),
            "one_event": measures.one_event(trials, stories.news, stories.reports, _LANGUAGES_OF_A_REPORT),
            "rings": trials.rings(material.classes, _RING_ROUNDS),
            "journal": trials.journal(read_journal(corpus)),
        }
    return Record(flatten(figures))
