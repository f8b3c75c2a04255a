import pytest

from retold.errors import RetoldError
from retold.files.pairs import read_pairs

COLUMNS = {"original": "Source text", "rewritten": "answer", "kind": "model"}


def test_columns_may_be_named_and_kinds_are_tidied(tmp_path):
    rows = ["My pairs", "ANSWER;source text;Model;original", "b;a;GPT-4.1;x", "d;c; gpt-4.1. ;x", "f;e;;x"]
    (tmp_path / "pairs.csv").write_text("\n".join(rows))
    found = [
        (pair.original, pair.rewritten, pair.kind)
        for pair in read_pairs(tmp_path / "pairs.csv", COLUMNS).pairs
    ]
    assert found == [("a", "b", "gpt-4_1"), ("c", "d", "gpt-4_1"), ("e", "f", "unlabelled")]


def test_a_kind_column_needs_no_naming(tmp_path):
    (tmp_path / "pairs.jsonl").write_text('{"original": "a", "rewritten": "b", "kind": 3}')
    assert read_pairs(tmp_path / "pairs.jsonl").pairs[0].kind == "3"


@pytest.mark.parametrize(
    ("columns", "message"),
    [(COLUMNS, "no header line with the columns .*`model`"), ({"rewritten": "Original"}, "cannot be both")],
)
def test_a_wrong_name_is_refused(tmp_path, columns, message):
    (tmp_path / "pairs.csv").write_text("source text,answer,original\na,b,c")
    with pytest.raises(RetoldError, match=message):
        read_pairs(tmp_path / "pairs.csv", columns)
