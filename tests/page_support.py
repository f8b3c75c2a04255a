"""A real browser for the report and the app, and findings to show in it."""

import os
import shutil
from dataclasses import replace
from itertools import combinations

import pytest
from batch_support import findings_of, made, shared

from retold.outputs.page.html_file import write_html

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    program = (
        os.environ.get("RETOLD_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    if not program:
        pytest.skip("there is no chromium on PATH, and RETOLD_CHROMIUM does not name one")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and afterwards asserts that it raised no error and asked for nothing."""
    page, problems, requests, written = browser.new_context().new_page(), [], [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))

    def opened(findings, view=""):
        path = tmp_path / f"report-{len(written)}.html"
        write_html(findings, path)
        written.append(path.as_uri())
        page.goto(f"{path.as_uri()}#{view}")
        return page

    yield opened
    page.context.close()
    assert not problems
    assert set(requests) == set(written)


def texts(page, selector):
    page.wait_for_selector(selector, state="attached")
    return page.locator(selector).all_text_contents()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def dismiss(page, name, note=""):
    press(page, name)
    page.get_by_label("Note").fill(note)
    page.locator("dialog").get_by_role("button", name="Dismiss").click()
    page.wait_for_selector("dialog", state="detached")


def saved(page, action):
    """The file that the browser downloads."""
    with page.expect_download() as download:
        action()
    return download.value.path()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def sharing(parts, own):
    """A class in which each has the `parts` named for it and `own` words, and every shared part is a passage."""
    essays = {
        name: " ".join([made(f"o{chr(97 + number)}", own[name]), *held])
        for number, (name, held) in enumerate(parts.items())
    }
    passages = [
        shared(essays, *pair, part)
        for one, other in combinations(parts, 2)
        for pair in ((one, other), (other, one))
        for part in parts[one]
        if part in parts[other]
    ]
    return findings_of(essays, passages)


def course_findings():
    """Of 200 words each, Ann shares 100 with Bob and 50 with Cy, and Dee and Eve share 20. Flo has a scanned page."""
    x, y, z = made("x", 100), made("y", 50), made("z", 20)
    people = {
        "Ann Abara": ([x, y], 50),
        "Bob Brandt": ([x], 100),
        "Cy Çelik": ([y], 150),
        "Dee Dunn": ([z], 180),
        "Eve Eze": ([z], 180),
        "Flo Fisk": ([], 200),
    }
    paths = {f"all/{name}_1/{name[:2].lower()}-work.txt": name for name in people}
    findings = sharing(*({path: people[name][part] for path, name in paths.items()} for part in (0, 1)))
    documents = [replace(each, author=paths[each.path]) for each in findings.documents]
    documents[-1] = replace(documents[-1], warnings=("Page 2 is a scan, and was not read.",))
    return replace(findings, documents=tuple(documents))
