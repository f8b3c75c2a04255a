"""Features of a text's layout. Only one control uses them, to show how much they would give away."""

import pandas as pd

_MARKS = {
    "line breaks inside sentences": r"[\w,;] *\r?\n *[a-z]",
    "line breaks": r"\n",
    "double spaces": r"  ",
    "double hyphens": r"--",
    "curly quotes": r"[‘’“”]",
    "underscores": r"_",
    "spaces before punctuation": r" [,.;:!?]",
}


def layout_features(texts: pd.Series) -> pd.DataFrame:
    """Each mark's count for every 1,000 characters of the text as it was given."""
    return pd.DataFrame(
        {name: 1000 * texts.str.count(mark) / texts.str.len() for name, mark in _MARKS.items()}
    )
