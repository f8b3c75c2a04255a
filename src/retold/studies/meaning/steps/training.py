from pathlib import Path

from retold.meaning.hub import load_encoder
from retold.meaning.library import Reader
from retold.studies.checking.books import Books
from retold.studies.checking.material import training_material
from retold.studies.evaluation.record import Record
from retold.studies.meaning.exercises import among_books, exercises
from retold.studies.meaning.split import read_translations
from retold.studies.meaning.training import train

_PARAPHRASES = 120


def run(
    *,
    classes: Path,
    translations: list[str],
    last_development: int,
    seed: int,
    model: Path,
    books: Path | None = None,
    paraphrases: Path | None = None,
) -> Record:
    """Learns from the prompts, groups and events that are not held out."""
    material = training_material(classes, paraphrases, _PARAPHRASES, seed)
    stories = read_translations(classes, translations).training
    batches = list(exercises(material, stories, seed))
    if books:
        batches.append(among_books(Books.read(books, last_development, True), material, seed))
    provenance = {"corpora": [path.stem for path in (classes, paraphrases, books) if path]}
    trained = train(batches, Reader(load_encoder()), seed, provenance)
    trained.save(model)
    counts = {name: each for name, each in trained.provenance.items() if name not in ("corpora", "seed")}
    return Record(counts | {"prompts": len(material.classes), "rewrites": len(material.rewrites)})
