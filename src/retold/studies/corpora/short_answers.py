"""Clough and Stevenson's corpus of students' short answers, each written with or without a given source."""

import csv
from pathlib import Path

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.pan.pairs import Pair


def read(folder: Path) -> list[Pair]:
    """Each answer with its task's source. The group is the label (non, cut, light, heavy); there are no spans."""
    listing = next(folder.rglob("file_information.csv"), None)
    if listing is None:
        raise RetoldError("the corpus has no file_information.csv")
    pairs = []
    for row in csv.DictReader(read_text(listing).splitlines()):
        if row["Category"] != "orig":
            names = row["File"], f"orig_task{row['Task']}.txt"
            text, source = (read_text(listing.with_name(name)) for name in names)
            pairs.append(Pair(*names, text, source, group=row["Category"]))
    return pairs
