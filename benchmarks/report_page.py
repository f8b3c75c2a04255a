"""CPU time to write a class's report, and for Chromium to open it.

python benchmarks/report_page.py saved.json    a check that was saved with --save
python benchmarks/report_page.py --ring 100    300 made-up essays of 2,000 words, of which 100 share 200 words
"""

import argparse
import random
import shutil
import time
from itertools import combinations, permutations
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import retold
from retold.checking.findings import Checked, Findings, Link, Match
from retold.precedence.direction import Direction

DOCUMENTS, WORDS, SHARED = 300, 2000, 200


def made_up(ring: int) -> Findings:
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 8))) for _ in range(5000)]

    def prose(words: int) -> str:
        return " ".join(
            " ".join(chance.choices(vocabulary, k=20)).capitalize() + "." for _ in range(words // 20)
        )

    shared, names = prose(SHARED), [f"{number}.txt" for number in range(DOCUMENTS)]
    passages: dict[str, list[Match]] = {name: [] for name in names}
    for number, (name, source) in enumerate(permutations(names[:ring], 2)):
        span = 0, len(shared)
        passages[name].append(Match(*span, source, *span, shared, SHARED, "verbatim", 1, id=f"p{number:016}"))
    documents = [
        Checked(
            name,
            f"{shared if own else prose(SHARED)} {prose(WORDS - SHARED)}",
            WORDS,
            SHARED * bool(own),
            {},
            tuple(own),
        )
        for name, own in passages.items()
    ]
    links = [Link(*pair, SHARED, Direction(0.5)) for pair in combinations(names[:ring], 2)]
    return Findings(tuple(documents), (), tuple(links), (tuple(names[:ring]),), None)


def seconds_to_open(path: Path) -> float:
    """Of the page's main thread, until the overview is drawn."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(path.as_uri(), timeout=0)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        assert page.locator(".documents tr").count() > 1
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("saved", type=Path, nargs="?")
    parser.add_argument("--ring", type=int, default=12)
    options = parser.parse_args()
    findings = retold.load_findings(options.saved) if options.saved else made_up(options.ring)
    with TemporaryDirectory() as folder:
        path, start = Path(folder, "report.html"), time.process_time()
        retold.write_html(findings, path)
        print(f"{len(findings.links):,} pairs, {path.stat().st_size / 1e6:.1f} MB")
        print(f"written in {time.process_time() - start:.1f} s, opened in {seconds_to_open(path):.2f} s")


if __name__ == "__main__":
    main()
