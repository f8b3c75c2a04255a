"""Several outputs of one check at once: vetting their paths before the work, and writing them after it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from retold.checking.findings import Findings
from retold.errors import RetoldError
from retold.files.earlier import EARLIER, find_inputs, recogniser
from retold.files.writing import check_output, check_output_folder
from retold.outputs.csv_file import write_csv
from retold.outputs.findings_file import save_findings
from retold.outputs.json_file import write_json
from retold.outputs.page.html_file import write_html
from retold.outputs.pan_xml import write_pan_xml
from retold.outputs.texts import write_texts

Outputs = Mapping[str, Path]
"""From a key of `WRITERS` to where that output goes."""

# Folders first, as a file may be asked for inside one.
WRITERS: dict[str, Callable[[Findings, Path], None]] = {
    "pan_xml": write_pan_xml,
    "text": write_texts,
    "save": save_findings,
    "json": write_json,
    "csv": write_csv,
    "html": write_html,
}
_FOLDERS = ("pan_xml", "text")


def check_outputs(outputs: Outputs, given: Sequence[Path], named: Sequence[Path]) -> None:
    """Refuse outputs that would replace anything but earlier outputs.

    `given` are all the files and folders that the check will read. Those that are also in `named` are never
    replaced, even if they are earlier outputs.
    """
    if len({os.path.realpath(path) for path in outputs.values()}) < len(outputs):
        raise RetoldError("two outputs were given the same path")
    if not outputs:
        return
    kind_of, inputs = recogniser(), [*named, *find_inputs(given)[0]]
    folders = [outputs[kind].resolve() for kind in _FOLDERS if kind in outputs]

    def check_file(kind: str, path: Path) -> None:
        by_name = kind in ("json", "csv") and path.suffix.lower() == f".{kind}"
        check_output(
            path,
            inputs,
            replaces=lambda old: kind_of(old) == kind or (by_name and kind_of(old) != "decisions"),
            otherwise=f"exists and is not an earlier --{kind} output",
        )

    for kind, path in outputs.items():
        if kind in _FOLDERS:
            check_output_folder(
                path,
                inputs,
                replaces=lambda old: kind_of(old) not in (None, "decisions"),
                otherwise="holds files that are not outputs of a check",
            )
        elif path.parent.resolve() not in folders or path.parent.exists():
            check_file(kind, path)


def without_replaced(findings: Findings, outputs: Outputs) -> Findings:
    """The findings without their mentions of earlier outputs that these outputs are about to replace."""
    places = {os.path.realpath(path) for path in outputs.values()}
    kept = (
        each
        for each in findings.not_checked
        if each.cause != EARLIER
        or places.isdisjoint({os.path.realpath(each.path), os.path.realpath(Path(each.path).parent)})
    )
    return replace(findings, not_checked=tuple(kept))


def write_outputs(findings: Findings, outputs: Outputs) -> dict[Path, RetoldError | None]:
    """Write each output, and return its error if it failed. One that fails does not cost the others."""
    errors: dict[Path, RetoldError | None] = {}
    for kind, write in WRITERS.items():
        if kind in outputs:
            try:
                write(findings, outputs[kind])
                errors[outputs[kind]] = None
            except RetoldError as error:
                errors[outputs[kind]] = error
    return errors
