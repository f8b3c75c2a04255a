"""One check, in a process of its own, so that the app can end it at any moment and outlives its crash.

It runs in the check's folder, takes the settings as its argument, and writes a line of JSON for each event.
It ends as soon as its standard input is closed, which also happens if the app is killed.
"""

import json
import multiprocessing
import os
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from retold.errors import RetoldError

FINDINGS, PAGE, SCRATCH = "findings.json", "page.json", "scratch"


def main() -> None:
    Thread(target=_end_with_input, daemon=True).start()
    # The events keep standard output to themselves: no library prints to it, and it closes when this process ends.
    events = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=events.close)

    def tell(**event: Any) -> None:
        print(json.dumps(event), file=events, flush=True)

    try:
        tell(result=_check(json.loads(sys.argv[1]), tell))
    except RetoldError as error:
        tell(error=str(error))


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


def _end_with_input() -> None:
    os.read(0, 1)  # not through `sys.stdin`, whose lock a forked process would wait on for ever
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(1)


if __name__ == "__main__":
    main()
