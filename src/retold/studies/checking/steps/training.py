from dataclasses import replace
from pathlib import Path

from retold.alignment.model import resolve
from retold.studies.checking.books import Books
from retold.studies.checking.exercises import exercises
from retold.studies.checking.material import (
    is_held_out,
    read_material,
    read_paraphrases,
    read_pupils,
)
from retold.studies.checking.training import train
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for

_PARAPHRASES, _BOOK_CHARACTERS = 300, 60_000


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
    material = read_material(classes).part(lambda group: not is_held_out(group))
    material = replace(material, others=read_pupils(classes))
    if paraphrases:
        material = replace(
            material, rewrites=material.rewrites + read_paraphrases(paraphrases, _PARAPHRASES, seed)
        )
    batches = list(exercises(material, seed))
    if books:
        batches.append(Books.read(books, last_development, development=True).exercise(_BOOK_CHARACTERS))
    provenance = {"corpora": [path.stem for path in (classes, paraphrases, books) if path]}
    with scratch_for(model) as folder:
        trained = train(batches, resolve(aligner).lexicon, folder, seed, provenance)
    trained.save(model)
    counts = {name: trained.provenance[name] for name in ("batches", "windows", "candidates")}
    return Record(counts | {"prompts": len(material.classes), "rewrites": len(material.rewrites)})
