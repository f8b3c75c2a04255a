"""Findings made from passages that a test hands over, with no search."""

from retold.alignment.aligner import Passage
from retold.checking.assembly import assemble
from retold.checking.ignoring import IgnoredText
from retold.checking.prepared import prepare, with_common
from retold.files.documents import Document
from retold.precedence.direction import resolve
from retold.search.search import Found


def made(label, count):
    """A sentence of so many words, none of which a sentence with another label of up to two letters has."""
    return " ".join(f"{label}{number}" for number in range(count)) + "."


def where(text, part, last=False):
    start = text.rindex(part) if last else text.index(part)
    return start, start + len(part)


def shared(texts, path, source, part, theirs=None, gaps=(), score=1.0):
    """The passage `part` of one text, as taken from the passage `theirs` of another."""
    theirs = theirs or part
    passage = Passage(*where(texts[path], part), *where(texts[source], theirs), score)
    return path, Found(source, passage, theirs, tuple(where(texts[path], gap) for gap in gaps))


def findings_of(
    texts, passages=(), *, sources=(), as_class=False, common=(), ignore=(), min_words=8, model=None
):
    """The texts not named in `sources` are the documents. Each that holds one of the `common` texts is its holder."""
    documents = {path: text for path, text in texts.items() if path not in sources}
    batch = [prepare(Document(*each), IgnoredText(ignore)) for each in documents.items()]
    spans = [
        [(path, *where(text, part)) for path, text in documents.items() if part in text] for part in common
    ]
    found = {path: [] for path in documents}
    for path, each in passages:
        found[path].append(each)
    return assemble(
        with_common(batch, spans),
        found,
        spans,
        sources=len(sources) or None,
        matched_sources={path: Document(path, texts[path]) for path in sources},
        peers=() if sources and not as_class else documents.keys(),
        min_words=min_words,
        direction_model=model or resolve(None),
    )


def class_findings():
    """All have a prompt and a declaration. Two share 60 words, with 20 of Ann's own between; a third is honest."""
    prompt, declaration, one, two, own = (
        made("p", 15),
        made("d", 25),
        made("x", 30),
        made("y", 30),
        made("o", 20),
    )
    texts = {
        "ann.txt": f"{prompt} {one} {own} {two} {made('a', 20)} {declaration}",
        "bob.txt": f"{prompt} {made('b', 60)} {one} {two} {declaration}",
        "cy.txt": f"{prompt} {made('c', 50)} {declaration}",
        "blank.txt": f"{prompt} {declaration}",
    }
    passage = shared(texts, "ann.txt", "bob.txt", f"{one} {own} {two}", f"{one} {two}", gaps=[own])
    return findings_of(texts, [passage], common=[declaration], ignore=[prompt])


def library_findings():
    """Of an essay's 100 words, one source has 50, another 40 of those, and a third 30 of those and 2 more."""
    start, middle, end, more = made("x", 10), made("y", 10), made("z", 30), made("m", 2)
    parts = {
        "best.txt": f"{start} {middle} {end}",
        "next.txt": f"{middle} {end}",
        "last.txt": f"{end} {more}",
    }
    texts = {
        name: f"{made(name[0], 5 * number)} {part}" for number, (name, part) in enumerate(parts.items(), 1)
    }
    texts["essay.txt"] = f"{made('e', 48)} {start} {middle} {end} {more}"
    passages = [shared(texts, "essay.txt", name, part) for name, part in parts.items()]
    return findings_of(texts, passages, sources=parts)
