from pathlib import Path

from retold.search.model import resolve
from retold.studies.checking.classes import Trials
from retold.studies.checking.material import is_held_out, read_journal, read_material, read_news
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for

_SENTENCES, _NEWS_SENTENCES, _RING_ROUNDS, _SMALL_BATCH = 250, 20, 2, 3


def run(*, corpus: Path, model: Path, seed: int, record: Path) -> Record:
    """On the prompts and groups that are held out, and on a journal that nothing learns from."""
    material = read_material(corpus).part(is_held_out)
    with scratch_for(record) as folder:
        trials = Trials(folder, {"model": resolve(model)}, seed)
        figures = {
            "honest": trials.honest(material.classes),
            "honest_in_threes": trials.honest(material.classes, _SMALL_BATCH),
            "sentences": trials.sentences(material.essays(), material.originals(), _SENTENCES),
            "rewrites": trials.rewrites(material),
            "rings": trials.rings(material.classes, _RING_ROUNDS),
            "journal": trials.journal(read_journal(corpus)),
            "languages": {
                language: trials.language(stories, _NEWS_SENTENCES)
                for language, stories in read_news(corpus, held_out=True).items()
            },
        }
    return Record(flatten(figures))
