"""The app's pages, and the requests that their scripts make."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route

from retold.app import uploads
from retold.app.runner import Runner
from retold.app.store import Missing, Store
from retold.checking import decisions
from retold.checking.check import LOWEST_MIN_WORDS
from retold.checking.findings import Decision, Findings
from retold.errors import RetoldError
from retold.files.documents import require_ocr
from retold.files.printable import printable
from retold.meaning import hub
from retold.outputs.findings_file import load_findings
from retold.outputs.page.html_file import asset, fill_page, page_data, page_version, report_page
from retold.outputs.writers import WRITERS
from retold.search.search import MIN_WORDS

_ASSETS = Path(__file__).with_name("assets")
_EXPORTS = {"html": "text/html", "csv": "text/csv", "json": "application/json"}
_MOST_NAME_CHARACTERS = 200
_STATUSES = {Missing: 404, uploads.TooLarge: 413}


def application(runner: Runner, token: str, indexes: Sequence[Path]) -> Starlette:
    """`indexes` are the stored indexes that a check may be compared with."""
    views = _Views(runner, indexes)
    routes = [
        Route("/", views.home),
        Route("/checks", views.listing),
        Route("/checks", views.create, methods=["POST"]),
        Route("/checks/{check}/", views.report),
        Route("/checks/{check}/", views.delete, methods=["DELETE"]),
        Route("/checks/{check}/files/{role}", views.upload, methods=["PUT"]),
        Route("/checks/{check}/start", views.start, methods=["POST"]),
        Route("/checks/{check}/cancel", views.cancel, methods=["POST"]),
        Route("/checks/{check}/decisions", views.review, methods=["POST"]),
        Route("/checks/{check}/report.{kind}", views.export),
    ]
    handlers = dict.fromkeys([RetoldError, ClientDisconnect], _refusal)
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers)


def _refusal(_: Request, error: Exception) -> Response:
    return PlainTextResponse(printable(str(error)), _STATUSES.get(type(error), 400))


class _Views:
    """Starlette runs those that are not `async` in a thread."""

    def __init__(self, runner: Runner, indexes: Sequence[Path]) -> None:
        self.runner, self.store, self.indexes, self.uploads = runner, runner.store, indexes, uploads.Uploads()

    def home(self, _: Request) -> Response:
        offered = {
            "indexes": [printable(each.name) for each in self.indexes],
            "folder": printable(str(self.store.folder)),
            "withoutOcr": _lacking(require_ocr),
            "withoutMeaning": _lacking(hub.require_meaning),
            "megabytesToDownload": 0 if hub.kept_folder().exists() else hub.MEGABYTES,
            "minWords": MIN_WORDS,
            "lowestMinWords": LOWEST_MIN_WORDS,
            "mostFiles": uploads.MOST_FILES,
            "mostBytes": uploads.MOST_BYTES,
        }
        own = [(_ASSETS / name).read_text("utf-8") for name in ("form.js", "checks.js", "home.css")]
        script, style = "\n".join([asset("elements.js"), *own[:2]]), asset("screen.css") + own[2]
        return HTMLResponse(fill_page(script, style, "{}", offered, served=True))

    def listing(self, _: Request) -> Response:
        progress = dict(self.runner.progress)
        return JSONResponse([each | {"progress": progress.get(each["id"])} for each in self.store.listing()])

    async def create(self, request: Request) -> Response:
        asked = await _json(request)
        name = printable(str(asked.get("name", "")).strip()[:_MOST_NAME_CHARACTERS]) or "Untitled check"
        check = await run_in_threadpool(self.store.create, name, _settings(asked, self.indexes))
        return JSONResponse({"id": check}, 201)

    async def upload(self, request: Request) -> Response:
        check, role = request.path_params["check"], request.path_params["role"]
        if (await run_in_threadpool(self.store.describe, check))["status"] != "uploading":
            raise RetoldError("This check takes no more files.")
        name, folder = request.query_params.get("name", ""), self.store.work(check)
        try:
            await self.uploads.receive(folder, role, name, _length(request), request.stream())
        finally:
            await run_in_threadpool(self.runner.tidy, check)  # it may have been cancelled meanwhile
        return Response(status_code=204)

    def start(self, request: Request) -> Response:
        self.runner.start(request.path_params["check"])
        return Response(status_code=204)

    def cancel(self, request: Request) -> Response:
        self.runner.cancel(request.path_params["check"])
        return Response(status_code=204)

    def delete(self, request: Request) -> Response:
        self.runner.cancel(request.path_params["check"])
        self.store.delete(request.path_params["check"])
        return Response(status_code=204)

    def report(self, request: Request) -> Response:
        check = request.path_params["check"]
        data = self.store.page(
            check, page_version(), lambda: page_data(_findings(self.store, check)).encode()
        )
        app = {"id": check, "name": self.store.describe(check)["name"]}
        return HTMLResponse(report_page(data.decode(), self.store.decisions(check), app=app))

    async def review(self, request: Request) -> Response:
        """Takes the decisions to `add` and to `remove`, and answers with all that now hold."""
        asked = await _json(request)
        add, remove = (decisions.parse_decisions(asked.get(name, [])) for name in ("add", "remove"))
        replaced = set(map(decisions.key, (*add, *remove)))

        def change(old: Iterable[Decision]) -> list[Decision]:
            return [*(each for each in old if decisions.key(each) not in replaced), *add]

        held = await run_in_threadpool(self.store.review, request.path_params["check"], change)
        return Response(json.dumps([asdict(each) for each in held]), media_type="application/json")

    def export(self, request: Request) -> Response:
        """An output as `retold check --decisions` writes it."""
        check, kind = request.path_params["check"], request.path_params["kind"]
        if kind not in _EXPORTS:
            raise RetoldError(f"A report is one of {', '.join(_EXPORTS)}.")
        findings = decisions.decide(_findings(self.store, check), self.store.decisions(check))
        with _scratch(self.store) as folder:
            WRITERS[kind](findings, Path(folder, "output"))
            content = Path(folder, "output").read_bytes()
        headers = {"Content-Disposition": f'attachment; filename="report.{kind}"'}
        return Response(content, media_type=_EXPORTS[kind], headers=headers)


def _scratch(store: Store) -> TemporaryDirectory[str]:
    """Inside the private folder, where the next start clears what a crash leaves."""
    store.work("").mkdir(exist_ok=True)
    return TemporaryDirectory(dir=store.work(""))


def _findings(store: Store, check: str) -> Findings:
    with _scratch(store) as folder:
        Path(folder, "findings.json").write_bytes(store.findings(check))
        return load_findings(Path(folder, "findings.json"))


def _length(request: Request) -> int:
    if "transfer-encoding" in request.headers:
        raise RetoldError("The request must say how long it is.")
    return int(request.headers.get("content-length", 0))


async def _json(request: Request) -> dict[str, Any]:
    if _length(request) > decisions.MOST_BYTES:
        raise uploads.TooLarge(f"The request is past the limit of {decisions.MOST_BYTES:,} bytes.")
    try:
        return dict(**await request.json())
    except (ValueError, TypeError, RecursionError) as error:
        raise RetoldError("The request is not a JSON object.") from error


def _settings(asked: dict[str, Any], indexes: Sequence[Path]) -> dict[str, Any]:
    """Arguments of `check`. The browser chooses among the offered indexes by number, and never names a path."""
    chosen, least = asked.get("indexes", []), asked.get("min_words", MIN_WORDS)
    if not isinstance(chosen, list) or any(each not in range(len(indexes)) for each in chosen):
        raise RetoldError("There is no such index.")
    if not isinstance(least, int) or least < LOWEST_MIN_WORDS:
        raise RetoldError(f"The shortest match must be a whole number of words, {LOWEST_MIN_WORDS} or more.")
    if asked.get("ocr"):
        require_ocr()
    if asked.get("meaning"):
        hub.require_meaning()
    return {
        "index": [str(path) for number, path in enumerate(indexes) if number in chosen] or None,
        "authors": "folders" if asked.get("folders") else None,
        "min_words": least,
        **{name: bool(asked.get(name)) for name in ("as_class", "count_common", "ocr", "meaning")},
    }


def _lacking(require: Callable[[], None]) -> str:
    """What to install for a setting that needs an extra, if it is not there."""
    try:
        require()
    except RetoldError as error:
        return str(error)
    return ""
