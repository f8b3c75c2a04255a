"""The workflow's `archive` target on a few essays, for the tests with and without Slurm."""

import csv
import json

from project import rules_in
from prose import prose, write

import retold


def run_archive(project, folder, *options, **variables):
    """Run it in two shards, and require the results of one index and of plain checks. Returns what was printed."""
    sources = write(folder / "past years", **{f"essay{number}": prose(number) for number in range(5)})
    documents = write(folder / "this year", ann=prose(0, 80) + prose(7), bob=prose(8))
    write(documents / "history", cy=f"{prose(1, 80)} {prose(4, 80)}", di=prose(9))
    project.write_study(
        "own", {"archive": {"sources": [str(sources)], "documents": str(documents), "shards": 2}}
    )
    command = "snakemake", "archive", *options, "--config", "study=own"
    printed, made = project.run(*command, **variables), project.root / "results/own/archive"

    retold.build_index(sources, folder / "whole")
    assert retold.list_index(made / "index") == retold.list_index(folder / "whole")
    for name, given in {"history": documents / "history", "ann.txt": sorted(documents.glob("*.txt"))}.items():
        retold.write_json(retold.check(given, index=folder / "whole"), folder / "whole.json")
        assert json.loads((made / "checks" / f"{name}.json").read_bytes()) == json.loads(
            (folder / "whole.json").read_bytes()
        )
    rows = csv.DictReader((made / "checks.csv").read_text("utf-8-sig").splitlines())
    assert [row["source"][-10:] for row in rows] == ["essay0.txt", "", "essay1.txt", "essay4.txt", ""]

    write(documents, bob=prose(10))
    planned = rules_in(project.run(*command[:2], "--dry-run", *command[2:], **variables))
    assert planned == {"archive", "archive_search", "archive_gather"}
    return printed
