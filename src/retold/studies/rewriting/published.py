"""The figures that Chong and Specia (2012) report, with shares in percent."""

# The corpora that hold each of the paper's datasets. Any other is a stand-in.
CORPORA = {"simulated": ("pan-pc-10", "webis-cpc-11"), "artificial": ("pan-pc-10",)}

# Table 1: pairs, then least, most and "average" words for originals and for rewrites.
PAIRS = {"simulated": 4067, "artificial": 4000}
WORDS = {
    "simulated": {"original": (74, 745, 409.5), "rewritten": (21, 1190, 605.5)},
    "artificial": {"original": (46, 4506, 2276), "rewritten": (38, 3917, 1977.5)},
}

# Table 2.
ACCURACY: dict[str, dict[str, float]] = {
    "ripper_all": {"simulated": 74.67, "artificial": 98.15},
    "ripper_preselected": {"simulated": 75.66, "artificial": 97.94},
    "ripper_simplification": {"simulated": 59.81, "artificial": 70.24},
    "ripper_morphological": {"simulated": 59.53, "artificial": 68.08},
    "ripper_statistical": {"simulated": 74.17, "artificial": 97.78},
    "svm_rank": {"simulated": 74, "artificial": 95},
    "tree_kernel": {"simulated": 56.17, "artificial": 79.9},
}

# Table 3: precision, recall and F-score.
BY_CLASS = {
    ("simulated", "original", "ripper_preselected"): (75.8, 75.4, 75.6),
    ("simulated", "original", "ripper_statistical"): (73.6, 75.5, 74.5),
    ("simulated", "original", "ripper_simplification"): (59.9, 59.4, 59.7),
    ("simulated", "original", "ripper_morphological"): (59.8, 58.2, 59),
    ("simulated", "rewritten", "ripper_preselected"): (75.5, 75.9, 75.7),
    ("simulated", "rewritten", "ripper_statistical"): (74.8, 72.9, 73.8),
    ("simulated", "rewritten", "ripper_simplification"): (59.7, 60.2, 60),
    ("simulated", "rewritten", "ripper_morphological"): (59.3, 60.8, 60),
    ("artificial", "original", "ripper_preselected"): (98.4, 97.5, 97.9),
    ("artificial", "original", "ripper_statistical"): (97.8, 97.7, 97.8),
    ("artificial", "original", "ripper_simplification"): (67.8, 72.2, 72.2),
    ("artificial", "original", "ripper_morphological"): (66.1, 74.1, 69.9),
    ("artificial", "rewritten", "ripper_preselected"): (97.5, 98.4, 97.9),
    ("artificial", "rewritten", "ripper_statistical"): (97.7, 97.8, 97.8),
    ("artificial", "rewritten", "ripper_simplification"): (73.5, 63.3, 68),
    ("artificial", "rewritten", "ripper_morphological"): (70.5, 62.1, 66),
}

PRESELECTED = ["F2", "F3", "F6", "F13", "F14", "F19", "F20", "F21", "F22", "F23", "F24", "F25"]

# Section 4.1: whether each learner got each example right.
EXAMPLES = {
    "Example 1": {"svm_rank": True, "tree_kernel": True},
    "Example 2": {"svm_rank": False, "tree_kernel": False},
    "Example 3": {"svm_rank": False, "tree_kernel": True},
}
