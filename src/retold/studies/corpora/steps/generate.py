"""Makes and stores the demo's corpus."""

from pathlib import Path

from retold.studies.annotation.annotators import load_annotator
from retold.studies.corpora import pan_pc
from retold.studies.corpora.generate import generate
from retold.studies.corpora.store import write_corpus
from retold.studies.scratch import scratch_for


def run(*, models: Path, documents: int, cases: int, seed: int, corpus: Path) -> None:
    with scratch_for(corpus) as folder:
        generate(folder, documents, cases, seed, load_annotator("spacy", models.parent))
        write_corpus(corpus, pan_pc.read(folder, {}))
