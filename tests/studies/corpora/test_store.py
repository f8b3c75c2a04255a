import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from retold.pan.cases import Case, Span
from retold.pan.pairs import Pair
from retold.scanning.planting import Example
from retold.studies.corpora.store import read_cases, read_rows, write_rows


def test_pairs_come_back_whole_over_several_batches(tmp_path):
    cases = [Case(Span("a", 0, np.int64(3)), Span("b", 1, 2), "low"), Case(Span("a", 4, 5))]
    pairs = [Pair(str(number), "b", "é\r\n", "[]", cases * (number == 99)) for number in range(100)]
    write_rows(tmp_path / "pairs", Pair, iter(pairs))
    assert list(read_rows(tmp_path / "pairs", Pair)) == pairs
    assert read_cases(tmp_path / "pairs") == cases


def test_examples_open_as_written_now_and_by_the_first_release(tmp_path):
    write_rows(tmp_path / "now", Example, [Example("text", "a", "b", [(0, 2)], ["low"])])
    pq.write_table(
        pa.Table.from_pylist([vars(Example("text", "a", "b", [(0, 2)], ["low"]))]), tmp_path / "old"
    )
    for name in ("now", "old"):
        [example] = read_rows(tmp_path / name, Example)
        assert (example.text, list(map(tuple, example.spans)), example.kinds) == ("text", [(0, 2)], ["low"])
