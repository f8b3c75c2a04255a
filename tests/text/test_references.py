import textwrap

import pytest
from essay_support import ENTRIES, PROSE, SENTENCES, found

from retold.text.references import reference_list


@pytest.mark.parametrize("style", ENTRIES)
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [45, 70, 1000])
@pytest.mark.parametrize("after", ["", PROSE, "Appendix A\nMarsh, J. (2001). Interview. Leeds."])
def test_a_reference_list_is_found_to_its_end(style, gap, width, after):
    def filled(text):
        return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)

    listing = gap.join(["References", *map(filled, ENTRIES[style])])
    ending = after if "\n" in after else filled(after)
    assert found(reference_list, gap.join([PROSE, listing, ending])) == [listing]


@pytest.mark.parametrize(
    "heading", ["WORKS CITED", "7. Bibliography", "## References:", "Literaturverzeichnis"]
)
def test_headings_and_subheadings(heading):
    listing = "\n".join([heading, "Books", *ENTRIES["harvard"], "Web sites", *ENTRIES["links"]])
    assert found(reference_list, f"{PROSE}\n{listing}\n") == [listing]


@pytest.mark.parametrize(
    "below",
    [
        PROSE,
        textwrap.fill(PROSE, 60),
        "\n".join(SENTENCES),
        "\n".join(SENTENCES).upper(),
        "\n".join(SENTENCES).title(),
        "\n".join(f"[{number}] {sentence}" for number, sentence in enumerate(SENTENCES)),
        "\n".join(f"Marsh, J. (2001). {sentence}" for sentence in SENTENCES),
        "\n".join(f"{sentence} https://example.org/a" for sentence in SENTENCES),
        f"Marsh, J. (2001). {PROSE}",
    ],
)
def test_a_heading_above_prose_hides_nothing(below):
    assert reference_list(f"References\n\n{below}") == []


def test_prose_between_entries_is_not_in_the_list():
    entry = ENTRIES["harvard"][0]
    text = "\n\n".join(["References", entry, SENTENCES[0], entry])
    assert found(reference_list, text) == [f"References\n\n{entry}", entry]


def test_two_entries_need_a_heading_on_its_own_line():
    assert reference_list("See the references\n" + "\n".join(ENTRIES["apa"])) == []


LONG = [entry for style in ("apa", "harvard", "ieee", "vancouver", "acl") for entry in ENTRIES[style]]
ODD = "Harbour Trust and the Friends of the Estuary, Minutes, Boxes 4 to 19, County Record Office, Leeds"
AUTHORS = (
    ", ".join(f"Marsh{letter}, J. K." for letter in "abcdefghijklmnopqrstuvwxyz")
    + " (2019). Tides. Salt Press."
)


@pytest.mark.parametrize(
    "heading", ["Chapter 6: References", "Kaynakça", "参考文献", "Список литературы", "Literature"]
)
def test_a_short_list_under_a_usual_heading(heading):
    listing = f"{heading}\n{ENTRIES['harvard'][0]}"
    assert found(reference_list, f"{PROSE}\n{listing}") == [listing]


@pytest.mark.parametrize("heading", ["What I read\n", ""])
def test_a_longer_list_under_any_heading(heading):
    listing = "\n".join(LONG)
    assert found(reference_list, f"{PROSE}\n{heading}{listing}\n{PROSE}") == [listing]


def test_a_list_in_narrow_columns_goes_on_past_odd_entries_and_a_caption():
    def column(*entries):
        return "\n".join(textwrap.fill(each, 42, break_on_hyphens=False) for each in entries)

    first, second = column("References", *LONG, AUTHORS, ODD, ODD, *LONG), column(*LONG)
    assert found(reference_list, "\n".join([column(PROSE), first, column(PROSE), second])) == [first, second]
