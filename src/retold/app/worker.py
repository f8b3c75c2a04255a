"""One check, in a process of its own, so that the app can end it at any moment and outlives its crash.

It runs in the check's folder, takes the settings as its argument, and writes a line of JSON for each event.
It ends as soon as its standard input is closed, which also happens if the app is killed.
"""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import IO, Any

from retold.errors import RetoldError
from retold.parallel.workers import private_pipes

FINDINGS, PAGE, SCRATCH = "findings.json", "page.json", "scratch"


def main() -> None:
    lifeline, events = private_pipes()
    Thread(target=_end_with, args=[lifeline], daemon=True).start()

    def tell(**event: Any) -> None:
        events.write(json.dumps(event).encode() + b"\n")
        events.flush()

    try:
        tell(result=_check(json.loads(sys.argv[1]), tell))
    except RetoldError as error:
        tell(error=str(error))
    except MemoryError:
        tell(error="The check ran out of memory. Close other programs, or give fewer or smaller files.")


def _check(settings: dict[str, Any], tell: Callable[..., None]) -> dict[str, Any]:
    from retold.checking.check import check
    from retold.checking.decisions import file_ids, known_ids
    from retold.outputs.findings_file import save_findings
    from retold.outputs.page.html_file import page_data, page_version
    from retold.outputs.terms import counted, scope

    def progress(stage: str, done: int, total: int) -> None:
        tell(progress={"stage": stage, "done": done, "total": total})

    sources, ignore = ([role] if Path(role).exists() else [] for role in ("sources", "ignore"))
    findings = check(_documents(), sources=sources or None, ignore=ignore, progress=progress, **settings)
    progress("Writing the report", 0, 0)
    save_findings(findings, FINDINGS)
    Path(PAGE).write_bytes(page_data(findings).encode())
    ids, unread = file_ids(findings.documents), len(findings.not_checked)
    return {
        "message": scope(findings) + f"; {counted(unread, 'file')} not checked" * bool(unread),
        "documents": [ids[each.path] for each in findings.documents],
        "known": sorted(known_ids(findings)),
        "page_version": page_version(),
    }


def _documents() -> Path:
    """What `retold check` would have been given: the one ZIP or folder that was dropped, or else all of them."""
    top = Path("documents")
    first, *others = top.iterdir()
    return top if others or not (first.is_dir() or first.suffix.lower() == ".zip") else first


def _end_with(lifeline: IO[bytes]) -> None:
    """Its workers end with it in the same way."""
    os.read(lifeline.fileno(), 1)  # the file's own `read` would hold a lock that Python needs in order to end
    os._exit(1)


if __name__ == "__main__":
    main()
