"""Gets a corpus's archives, and stores the documents in them."""

from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.studies.corpora import archives
from retold.studies.corpora.formats import check_contents, convert
from retold.studies.scratch import scratch_for


def run(*, source: dict[str, Any], corpus: Path, seven_zip: Path | None = None) -> None:
    found = archives.obtain(source)
    with scratch_for(corpus) as folder:
        archives.unpack(found, folder, seven_zip)
        try:
            convert(source, folder, corpus)
            check_contents(corpus, source.get("holds") or {})
        except RetoldError as error:  # the unpacked copy is about to go, so name the archive instead
            raise RetoldError(f"{found[0]}: {str(error).replace(f'{folder}/', '')}") from error
