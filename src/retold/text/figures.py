"""Telling a copied table from numbers that anyone would write, such as the ticks of an axis."""

import re
from math import isclose

_NUMBER = re.compile(r"\d{1,30}(?:[.,]\d{1,30})?")
# Two tables of the digits 1 to 5 with a million cells each share by chance a run of about 18.
_FEWEST_DIGITS = 26
_LEAST_MATCHED = 0.88


def is_data(text: str, matched: float) -> bool:
    """Whether a shared run of numbers and symbols holds too many unforeseeable digits to be shared by chance.

    `matched` is the share of its words that the source has. A number is foreseeable if it carries on at the step
    of the two before it, or if the run has had the three already.
    """
    written = _NUMBER.findall(text)
    values = [float(number.replace(",", ".")) for number in written]
    digits = {
        (first, second, third): len(number.strip("0.,").replace(".", "").replace(",", ""))
        for first, second, third, number in zip(values, values[1:], values[2:], written[2:], strict=False)
        if not isclose(third - second, second - first, abs_tol=1e-12)
    }
    return matched >= _LEAST_MATCHED and sum(digits.values()) >= _FEWEST_DIGITS
