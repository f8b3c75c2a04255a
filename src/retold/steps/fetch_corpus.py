from pathlib import Path
from typing import Any

from retold.corpora import archives, pan_pc, webis
from retold.corpora.store import write_corpus
from retold.errors import RetoldError
from retold.steps.scratch import scratch_for


def run(*, source: dict[str, Any], corpus: Path, seven_zip: Path | None = None) -> None:
    found = archives.obtain(source)
    with scratch_for(corpus) as folder:
        archives.unpack(found, folder, seven_zip)
        is_webis = source["format"] == "webis-cpc"
        try:
            write_corpus(
                corpus, webis.read(folder) if is_webis else pan_pc.read(folder, source.get("select", {}))
            )
        except RetoldError as error:  # the unpacked copy is about to go, so name the archive instead
            raise RetoldError(f"{found[0]}: {str(error).replace(f'{folder}/', '')}") from error
