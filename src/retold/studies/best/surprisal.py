"""Each token's surprisal under a language model, and statistics of that for each segment."""

from pathlib import Path

import numpy as np
import pandas as pd

from retold.studies.rewriting.features import GRAMMATICAL, NOUNS
from retold.studies.rewriting.language_model import load

_CLASSES = {
    "noun": NOUNS,
    "verb": {"VERB"},
    "modifier": {"ADJ", "ADV"},
    "grammatical": GRAMMATICAL,
    "mark": {"PUNCT"},
}
_WINDOW = 12


def token_scores(table: pd.DataFrame, model: Path) -> pd.DataFrame:
    """A row for each token of an annotation table.

    `surprisal` is minus its log probability in context, and `rarity` the same without context. `pmi`, their
    difference, is its pointwise mutual information with the context, which is low for a word in the wrong place.
    `order` is the length of the longest n-gram that matched, and 0 for an unknown word.
    """
    loaded, form = load(model), table["word"].str.lower()
    lines = form.groupby([table["segment"], table["sentence"]]).agg(" ".join)
    found = [token for line in lines for token in loaded.full_scores(line, eos=False)]
    probability, order, unknown = np.array(found, dtype=np.float32).T
    alone = {word: -loaded.score(word, bos=False, eos=False) for word in form.unique()}
    scores = pd.DataFrame(
        {"surprisal": -probability, "rarity": form.map(alone), "order": order * (1 - unknown)}
    )
    return scores.assign(pmi=scores["rarity"] - scores["surprisal"])


def statistics(table: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """For each segment, means and quantiles of `token_scores`, overall and by word class."""
    segment, known = table["segment"], scores["order"] > 0
    capital, opens = table["word"].str.istitle(), table.groupby(["segment", "sentence"]).cumcount() == 0
    means = {f"order {order}": scores["order"] == order for order in range(6)}
    means |= {f"surprisal above {bound}": scores["surprisal"] > bound for bound in (0.5, 1, 2, 3, 4, 5, 6)}
    means |= {
        f"pmi above {bound}": (scores["pmi"] > bound).where(known) for bound in (-1.5, -1, -0.5, 0, 1, 2, 3)
    }
    means["unknown lowercase word"] = ~known & table["word"].str.islower()
    means["lowercase opening"] = table["word"].str.islower().where(opens)
    means["capital inside"] = capital & ~opens & (table["upos"] != "PROPN")
    groups = {name: table["upos"].isin(tags) for name, tags in _CLASSES.items()}
    groups |= {f"after {name}": groups[name].shift(fill_value=False) & ~opens for name in _CLASSES}
    groups |= {f"rarity {low}": scores["rarity"].between(low, low + 1) for low in range(2, 6)}
    groups |= {"all": known, "opening": opens, "closing": opens.shift(-1, fill_value=True)}
    for name, members in groups.items():
        chosen = scores.where(members & known)
        means |= {f"{column}, {name}": chosen[column] for column in ("rarity", "pmi")}
        means[f"unseen bigram, {name}"] = (scores["order"] == 1).where(members & known)
    parts = [
        pd.DataFrame(
            {name: values.astype(np.float32).groupby(segment).mean() for name, values in means.items()}
        )
    ]
    smooth = scores["pmi"].groupby(segment).rolling(_WINDOW, min_periods=_WINDOW).mean().droplevel(0)
    for name, values in {"pmi": scores["pmi"], "surprisal": scores["surprisal"], "window": smooth}.items():
        by_segment = values.groupby(segment)
        parts += [by_segment.quantile([0, 0.05, 0.25, 0.5, 0.95]).unstack().add_prefix(f"{name} quantile ")]
        parts += [by_segment.std().rename(f"{name} spread")]
    return pd.concat(parts, axis="columns")
