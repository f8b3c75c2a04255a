from pathlib import Path

from retold.checking.check import check
from retold.outputs.csv_file import write_csv
from retold.outputs.json_file import write_json
from retold.outputs.page.html_file import write_html
from retold.studies.archive.shards import read_checks


def run(*, listed: Path, stored: Path, as_class: bool, ocr: bool, outputs: Path) -> None:
    """One shard of the checks, each against the whole archive."""
    outputs.mkdir(0o700)
    for name, documents in read_checks(listed).items():
        findings = check(documents, index=stored, as_class=as_class, ocr=ocr)
        for write, suffix in ((write_csv, "csv"), (write_json, "json"), (write_html, "html")):
            write(findings, outputs / f"{name}.{suffix}")
