"""Aligning files, as PAN calls a system: a list of pairs in, one XML file for each pair out."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from retold.alignment.aligner import THRESHOLD, Passage, align_readings, as_cases, check_threshold
from retold.alignment.model import Model
from retold.alignment.reading import MOST_CHARACTERS, RECENT_TEXTS, Reading, read_undisguised
from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.files.writing import check_output, make_folder
from retold.pan.annotations import write_annotation
from retold.pan.pairs import annotation_name, read_pair_names
from retold.parallel import CORES, spread

_MOST_BYTES = 4 * MOST_CHARACTERS


@dataclass(frozen=True)
class Job:
    """The folders and settings for aligning a list of pairs."""

    sources: Path
    texts: Path
    output: Path
    model: Model
    threshold: float = THRESHOLD
    summaries: bool = True
    by_meaning: Callable[[Reading, Reading, list[Passage]], list[Passage]] | None = None
    """Given a text, a source and their passages by words, returns those by words and by meaning together."""

    def run(self, pairs: Path, workers: int | None = None) -> list[str]:
        """Write each pair's file. A pair that fails does not stop the others: what went wrong is returned."""
        check_threshold(self.threshold)
        names = _by_shared_files(read_pair_names(pairs))
        for folder in (self.sources, self.texts):
            if not folder.is_dir():
                raise RetoldError(f"{folder}: no such folder")
        make_folder(self.output)
        problems = spread(self._align, names, "Aligning", workers or CORES)
        return [problem for problem in problems if problem]

    def _align(self, names: Sequence[tuple[str, str]]) -> list[str]:
        """What went wrong with each pair, or an empty string."""
        reading_of, problems = lru_cache(RECENT_TEXTS)(lambda folder, name: _read_file(folder / name)), []
        for name, source_name in names:
            try:
                text, source = reading_of(self.texts, name), reading_of(self.sources, source_name)
                passages = align_readings(text, source, self.model, self.threshold, summaries=self.summaries)
                if self.by_meaning:
                    passages = self.by_meaning(text, source, passages)
                _write(self.output / annotation_name(name, source_name), name, source_name, passages)
                problems.append("")
            except RetoldError as error:
                problems.append(f"{error}; the pair {name} {source_name} was not aligned")
        return problems


def _by_shared_files(names: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The pairs, ordered depth first along shared files, so that a file is still in memory when needed again."""
    pairs_of = defaultdict(list)
    for pair in names:
        for name in pair:
            pairs_of[name].append(pair)
    ordered: dict[tuple[str, str], None] = {}
    waiting = names[::-1]
    while waiting:
        if (pair := waiting.pop()) not in ordered:
            ordered[pair] = None
            waiting += pairs_of.pop(pair[0], []) + pairs_of.pop(pair[1], [])
    return list(ordered)


def _read_file(path: Path) -> Reading:
    if path.is_file() and path.stat().st_size > _MOST_BYTES:
        raise RetoldError(f"{path}: larger than the limit of {_MOST_BYTES:,} bytes")
    text = read_text(path)
    try:
        return read_undisguised(text)
    except RetoldError as error:
        raise RetoldError(f"{path}: {error}") from error


def _write(path: Path, name: str, source_name: str, passages: list[Passage]) -> None:
    if path.exists():  # the truth's files have the same names, so a slip in the arguments would destroy them
        check_output(
            path,
            replaces=lambda old: b'name="plagiarism"' not in old.read_bytes(),
            otherwise="holds true cases",
        )
    labels = [passage.label if passage.sentences else "" for passage in passages]
    write_annotation(path, name, as_cases(passages, name, source_name), labels=labels)
