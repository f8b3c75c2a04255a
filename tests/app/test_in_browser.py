"""From dropped files to a decision, in a real browser."""

# ruff: noqa: F811
import json
import sys
import zipfile

from meaning_support import MILL, encoder  # noqa: F401
from page_support import PHONE, browser, dismiss, fits, press, saved, texts  # noqa: F401
from prose import prose, write

from retold.cli import main
from retold.cli.check import EXAMPLE

NAME = "<b>Tides</b> & mills"


def run_check(page, download):
    page.locator(".documents-zone input").first.set_input_files(download)
    page.locator(".sources-zone input").last.set_input_files(EXAMPLE / "sources")
    page.get_by_label("Name of this check").fill(NAME)
    page.keyboard.press("Enter")
    page.wait_for_selector("progress")
    page.wait_for_selector(".documents")


def test_a_download_is_checked_reviewed_found_again_and_deleted(browser, serving, tmp_path):
    download = tmp_path / "download.zip"
    with zipfile.ZipFile(download, "w") as archive:
        for number, path in enumerate(sorted((EXAMPLE / "essays").iterdir())):
            archive.write(path, f"Student {'ABC'[number]}_100{number}_assignsubmission_file/{path.name}")
    page, problems = browser.new_page(viewport=PHONE), []
    page.set_default_timeout(600_000)  # the first check of an installation compiles
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))

    with serving() as app:
        page.goto(app.first_address)
        press(page, "Check")
        assert texts(page, "form .notice:visible") == ["Add the documents to check."] and fits(page)
        run_check(page, download)
        assert texts(page, "h1") == [NAME]
        found = texts(page, ".measure")
        page.locator(".ranking a").first.click()
        page.wait_for_selector(".text")
        page.keyboard.press("n")
        dismiss(page, "Dismiss passage", "Agreed in class")
        page.get_by_role("link", name="Overview").click()
        decided = texts(page, ".measure")
        assert decided != found
        page.locator("summary", has_text="Dismissed").click()
        exported = saved(page, lambda: press(page, "Export decisions"))
        press(page, "Save")
        from_app = json.loads(saved(page, page.get_by_role("link", name="JSON").click).read_bytes())

    # The ids of uploads are those of the user's own files.
    arguments = [
        download,
        "--sources",
        EXAMPLE / "sources",
        "--decisions",
        exported,
        "--json",
        tmp_path / "a.json",
    ]
    assert main(["check", *map(str, arguments)]) == 0
    ours, theirs = (
        [
            (each["reused_words"], [passage["id"] for passage in each["passages"]])
            for each in output["documents"]
        ]
        for output in (from_app, json.loads((tmp_path / "a.json").read_bytes()))
    )
    assert ours == theirs

    with serving() as app:
        page.goto(app.address)
        page.get_by_role("link", name=NAME).click()
        assert texts(page, ".measure") == decided
        page.get_by_role("link", name="All checks").click()
        run_check(page, download)
        assert (texts(page, ".measure"), texts(page, ".remark")) == (decided, ["Agreed in class"])
        page.get_by_role("link", name="All checks").click()
        for _ in range(2):
            press(page, "Delete")
            page.locator("dialog").get_by_role("button", name="Delete").click()
            page.wait_for_selector("dialog", state="detached")
        assert "None yet." in page.inner_text("main") and page.locator("b").count() == 0
        page.close()
    assert not any(
        b"Agreed in class" in path.read_bytes() for path in app.folder.rglob("*") if path.is_file()
    )
    assert not problems


def test_the_switch_for_meaning_finds_a_translation_or_says_what_it_needs(
    browser, serving, encoder, tmp_path, monkeypatch
):
    essays = write(tmp_path / "essays", ann=" ".join([prose(1, 150), *MILL["en"]]), bob=" ".join(MILL["de"]))
    page = browser.new_page(viewport=PHONE)
    page.set_default_timeout(600_000)
    with serving() as app:
        page.goto(app.first_address)
        assert "downloads" not in texts(page, "#about-meaning")[0] and fits(page)
        page.locator(".documents-zone input").last.set_input_files(essays)
        page.get_by_label("Find paraphrases and translations").check()
        press(page, "Check")
        assert "translated to or from German" in texts(page, ".documents")[0]

        monkeypatch.setenv("RETOLD_CACHE", str(tmp_path / "empty"))
        page.goto(app.address)
        assert "downloads a model of 480 MB" in texts(page, "#about-meaning")[0]
        monkeypatch.setitem(sys.modules, "ctranslate2", None)
        page.reload()
        assert 'again as ".[meaning]"' in texts(page, "#about-meaning")[0]
        assert page.get_by_label("Find paraphrases and translations").is_disabled()
        page.close()
