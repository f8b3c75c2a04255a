"""The extracted texts that a check's offsets index."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from retold.checking.findings import Findings
from retold.files.earlier import CONTENTS, exported
from retold.files.failures import reported
from retold.files.writing import Place, make_folder, protect, write_files
from retold.outputs.json_file import dump
from retold.outputs.saving import file_names, inputs, paths
from retold.outputs.terms import encodable

Entry = dict[str, Any]


def write_texts(findings: Findings, folder: Place) -> None:
    """Write each document's and each matched source's text in UTF-8, and `contents.json`, which lists them.

    All are written, or none. The folder is made if missing. What an earlier call wrote there for other files stays.
    """
    folder, names = Path(folder), file_names(paths(findings), ".txt")
    earlier = exported(folder)
    kept = [each for each in earlier if each["path"] not in names and each["text"] not in names.values()]
    stale = {each["text"] for each in earlier if each["path"] in names and each["text"]}
    protect([folder / name for name in (CONTENTS, *stale, *names.values())], inputs(findings))
    make_folder(folder)
    texts = {names[entry["path"]]: encodable(text) for entry, text in _texts(findings) if text is not None}
    entries = [
        entry | {"text": None if text is None else names[entry["path"]]} for entry, text in _texts(findings)
    ]
    contents = texts | {CONTENTS: dump({"files": kept + entries})}
    write_files((folder / name, content) for name, content in contents.items())
    for name in stale - {each["text"] for each in entries}:
        with reported(folder / name):
            (folder / name).unlink(missing_ok=True)


def _texts(findings: Findings) -> Iterator[tuple[Entry, str | None]]:
    """Each file's entry in the list, and its text unless it was not checked."""
    for document in findings.documents:
        yield {"path": document.path, "role": "document"} | _warned(document.warnings), document.text
    for each in findings.not_checked:
        yield {"path": each.path, "role": each.role, "not_checked": each.cause}, None
    for path, text in sorted(findings.source_texts.items()):
        yield {"path": path, "role": "source"} | _warned(findings.source_warnings.get(path, ())), text


def _warned(warnings: tuple[str, ...]) -> Entry:
    return {"warnings": list(warnings)} if warnings else {}
