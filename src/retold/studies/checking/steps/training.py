from pathlib import Path

from retold.alignment.model import resolve
from retold.studies.checking.books import Books
from retold.studies.checking.exercises import exercises
from retold.studies.checking.material import read_news, training_material
from retold.studies.checking.training import train
from retold.studies.evaluation.record import Record

_PARAPHRASES, _BOOK_CHARACTERS, _BOOK_PASSAGES = 300, 40_000, 800


def run(
    *,
    classes: Path,
    last_development: int,
    seed: int,
    model: Path,
    books: Path | None = None,
    paraphrases: Path | None = None,
    aligner: Path | None = None,
) -> Record:
    """Learns from the prompts and groups that are not held out. The rates of English words are the aligner's."""
    material = training_material(classes, paraphrases, _PARAPHRASES, seed)
    batches = list(exercises(material, read_news(classes, held_out=False), seed))
    if books:
        batches += Books.read(books, last_development, True).exercises(_BOOK_CHARACTERS, _BOOK_PASSAGES, seed)
    provenance = {"corpora": [path.stem for path in (classes, paraphrases, books) if path]}
    trained = train(batches, resolve(aligner).lexicon, seed, provenance)
    trained.save(model)
    counts = {name: trained.provenance[name] for name in ("batches", "windows", "candidates")}
    return Record(
        counts
        | {
            "prompts": len(material.classes),
            "pupils": len(material.others),
            "rewrites": len(material.rewrites),
        }
    )
