"""Times `--meaning`: `python benchmarks/meaning.py CORPORA [--peer PYTHON] [essays] [books] [vectors]`.

CORPORA is a study's `data/corpora` folder, with `modern-reuse` and `pan-pc-09`. `--peer` names a Python that has
sentence-transformers, which cannot share an environment with the extra. `vectors` needs `pip install usearch`.
"""

import argparse
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measuring import RETOLD, cost, heading, line

from retold.meaning.codes import CODE, source_codes
from retold.meaning.encoding.sentences import read_sentences
from retold.meaning.encoding.units import cut
from retold.meaning.hub import REPOSITORY, load_encoder
from retold.meaning.nearest import Nearest
from retold.studies.checking.books import Books
from retold.studies.checking.files import put
from retold.studies.checking.material import read_material
from retold.studies.meaning.translations import read_stories

# Loading the library and the model is left out, though Retold's own start-up counts.
PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer
model, sentences = SentenceTransformer(sys.argv[1], device="cpu"), json.load(open(sys.argv[2]))
wall, cpu = time.time(), time.process_time()
model.encode(sentences)
json.dump([time.time() - wall, time.process_time() - cpu], open(sys.argv[2], "w"))
"""
COLUMNS = "Work", "Seconds", "CPU seconds", "Peak MB of a process"


def timed(name: str, *arguments: object) -> None:
    spent = cost(RETOLD, *arguments)
    line(name, f"{spent.seconds:.1f}", f"{spent.cpu:.1f}", f"{spent.megabytes:,.0f}")


def essays(corpora: Path, folder: Path, peer: str | None) -> None:
    """Learners' essays on one prompt, joined into texts of 2,000 words, so that each has close neighbours."""
    words = " ".join(read_material(corpora / "modern-reuse.parquet").essays()).split()
    texts = {f"{number}.txt": " ".join(words[2000 * number :][:2000]) for number in range(300)}
    heading(*COLUMNS)
    for count in (3, 30, 300):
        some = put(folder / str(count), dict(list(texts.items())[:count]))
        timed(f"`check --meaning`, {count} essays of 2,000 words", "check", some, "--meaning")
    if peer:
        exchange = folder / "sentences.json"
        exchange.write_text(json.dumps([each for text in texts.values() for each in cut(text)[1]]))
        peak = cost(peer, "-c", PEER, REPOSITORY, exchange).megabytes
        spent = (f"{each:.1f}" for each in json.loads(exchange.read_text()))
        line("sentence-transformers, encoding every sentence of the 300", *spent, f"{peak:,.0f}")


def books(corpora: Path, folder: Path, _: str | None) -> None:
    corpus = Books.read(corpora / "pan-pc-09.parquet", 750, development=False)
    sources, index = put(folder / "sources", corpus.sources), folder / "index"
    heading(*COLUMNS)
    timed(
        f"`index --meaning`, {len(corpus.sources):,} books", "index", sources, "--index", index, "--meaning"
    )
    name, case = next((name, case) for name in corpus.documents for case in corpus.translated(name))
    words = corpus.documents[name][max(0, case.passage.start - 20_000) :].split()
    for size in (1000, 10_000):
        document = put(folder / str(size), {name: " ".join(words[:size])})
        timed(
            f"– `check --meaning`, {size:,} words against it",
            "check",
            document,
            "--index",
            index,
            "--meaning",
        )


def vectors(corpora: Path, *_: object) -> None:
    """How often a translated window's source is nearest, among the windows of some books and of the originals."""
    from usearch.index import Index

    encoder = load_encoder()
    kinds = read_stories(corpora / "modern-reuse.parquet")
    stories = [each for language in ("deu", "rus", "zho", "hin") for each in kinds[f"person-eng-{language}"]]
    originals = {each.group: " ".join(each.source) for each in stories}
    others = list(Books.read(corpora / "pan-pc-09.parquet", 750, development=False).sources.values())[:150]
    library = read_sentences([*originals.values(), *others], encoder)
    queries = [
        each.window_vectors()
        for each in read_sentences([" ".join(each.translation) for each in stories], encoder)
    ]
    truth = np.repeat(
        [list(originals).index(each.group) for each in stories], [len(each) for each in queries]
    )
    codes, asked = [source_codes(each) for each in library], np.vstack(queries)
    floats = np.vstack(
        [
            each.window_vectors()[each.window_spans()[:, 0].searchsorted(own["span"][:, 0])]
            for each, own in zip(library, codes, strict=True)
        ]
    )
    owners = np.arange(len(codes)).repeat([len(each) for each in codes])

    def scan() -> np.ndarray:
        nearest = Nearest(asked, np.zeros(len(asked), np.int64), np.empty(0, np.int64))
        for number, each in enumerate(codes):
            nearest.add(number, each)
        return nearest.hits().sources[:, 0]

    def product() -> np.ndarray:
        return np.concatenate(
            [owners[(each @ floats.T).argmax(axis=1)] for each in np.array_split(asked, 16)]
        )

    scan()
    start, graph = time.process_time(), Index(ndim=floats.shape[1], metric="cos", dtype="i8")
    graph.add(np.arange(len(floats)), floats)
    ways = {
        "Retold's codes, scanned": (scan, CODE.itemsize, 0.0),
        "A matrix of floats": (product, floats[0].nbytes, 0.0),
        "USearch's graph, of bytes": (
            lambda: owners[graph.search(asked, 12).keys[:, 0]],
            graph.serialized_length / len(floats),
            time.process_time() - start,
        ),
    }
    heading(
        f"{len(asked):,} windows among {len(floats):,}",
        "Source nearest",
        "Bytes a window",
        "CPU seconds to build",
        "to search",
    )
    for name, (search, size, building) in ways.items():
        start, found = time.process_time(), search()
        line(
            name,
            f"{np.mean(found == truth):.1%}",
            f"{size:,.0f}",
            f"{building:.0f}",
            f"{time.process_time() - start:.1f}",
        )


if __name__ == "__main__":
    parts = {each.__name__: each for each in (essays, books, vectors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--peer")
    given = parser.parse_intermixed_args()
    load_encoder()
    for name in given.parts or parts:
        with TemporaryDirectory() as scratch:
            parts[name](given.corpora, Path(scratch), given.peer)
