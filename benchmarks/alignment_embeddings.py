"""Would sentence embeddings tell reused sentences from the rest better than words do?

pip install onnxruntime "tokenizers>=1" huggingface_hub
python benchmarks/alignment_embeddings.py PAN13_TRAINING PAN25 PAN25_TRUTH

The aligner is trained without the sampled pairs' documents. Logistic regressions, cross-validated by pair,
then label each sentence from the aligner's verdict and TF-IDF, with and without MiniLM's cosines.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from time import process_time

import numpy as np
import onnxruntime
from alignment import unrelated
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tokenizers import Tokenizer, Truncation

from retold.alignment.aligner import align
from retold.alignment.model import Model
from retold.alignment.training import train
from retold.pan.pairs import Pair, read_pairs
from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans

ENCODER = "Xenova/all-MiniLM-L6-v2"
SUMMARY_PAIRS, REWRITE_PAIRS = 80, 6
MOST_TOKENS = 128
NEIGHBOURHOODS = (1, 3, 7)


class Encoder:
    def __init__(self) -> None:
        tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
        tokenizer.truncation, tokenizer.padding = Truncation(max_length=MOST_TOKENS), None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"), options)

    def __call__(self, sentence: str) -> NDArray[np.float32]:
        ids = np.array([self.tokenizer.encode(sentence).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self.session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("pan13", "pan25", "pan25_truth"):
        parser.add_argument(name, type=Path)
    options, chance, encoder = parser.parse_args(), random.Random(0), Encoder()
    pan13, pan25 = read_pairs(options.pan13), read_pairs(options.pan25, options.pan25_truth)
    summaries = chance.sample([pair for pair in pan13 if "summary" in pair.group], SUMMARY_PAIRS)
    rewrites = chance.sample(pan25, REWRITE_PAIRS)
    model = train(unrelated(pan13 + pan25, summaries + rewrites))
    for name, sample in (("Summaries", summaries), ("Model rewrites", rewrites)):
        print(f"{name}: {len(sample)} pairs, {sum(len(pair.cases) for pair in sample)} cases")
        measure(sample, model, encoder)


def measure(sample: Sequence[Pair], model: Model, encoder: Encoder) -> None:
    rows, seconds = [], np.zeros(2)
    for number, pair in enumerate(sample):
        (middles, own), (_, others) = sentences(pair.text), sentences(pair.source)
        started = process_time()
        passages = align(pair.text, pair.source, model=model)
        aligned = process_time()
        cosines = np.array([*map(encoder, own)]) @ np.array([*map(encoder, others)]).T
        seconds += aligned - started, process_time() - aligned
        vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(own + others)
        shared = (vectors[: len(own)] @ vectors[len(own) :].T).toarray()
        truth = [any(case.passage.start <= at < case.passage.end for case in pair.cases) for at in middles]
        verdict = [sum(each.score for each in passages if each.start <= at < each.end) for at in middles]
        rows.append(
            np.column_stack([[number] * len(own), truth, verdict, *nearest(shared), *nearest(cosines)])
        )
    table, width = np.concatenate(rows), len(NEIGHBOURHOODS)
    groups, labels, features = table[:, 0], table[:, 1], table[:, 2:]
    print(f"  {len(labels)} sentences; CPU seconds: aligner {seconds[0]:.2f}, embeddings {seconds[1]:.1f}")
    print(f"  aligner alone: F1 {f1_score(labels, features[:, 0] > 0):.3f}")
    learner = make_pipeline(StandardScaler(), LogisticRegression())
    choices = {"embeddings alone": features[:, -width:], "words": features[:, :-width], "both": features}
    for name, columns in choices.items():
        odds = cross_val_predict(
            learner,
            columns,
            labels,
            groups=groups,
            cv=GroupKFold(min(10, len(sample))),
            method="decision_function",
        )
        print(
            f"  {name}: F1 {f1_score(labels, odds > 0):.3f}, AP {average_precision_score(labels, odds):.3f}"
        )


def sentences(text: str) -> tuple[list[int], list[str]]:
    """The offset of each sentence's middle, and its normalised text."""
    plain = normalise(text)
    spans = list(sentence_spans(plain.text))
    return [sum(plain.span(*span)) // 2 for span in spans], [plain.text[slice(*span)] for span in spans]


def nearest(similarities: NDArray[np.floating]) -> list[NDArray[np.floating]]:
    """Each sentence's highest similarity, averaged over neighbourhoods of each size."""
    best = similarities.max(axis=1)
    return [np.convolve(best, np.ones(size) / size)[size // 2 :][: len(best)] for size in NEIGHBOURHOODS]


if __name__ == "__main__":
    main()
