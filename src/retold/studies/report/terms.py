"""The report's glossary."""

import re

from retold.studies.report.content import Cell, Plot, Section, Table

# Each term, with the pattern that shows that a report uses it.
_TERMS = {
    ("95% interval", "interval"): (
        "The figures in brackets. Whole groups are drawn again at random, and 95% of such samples give a figure "
        "inside the interval. A share of 0 or 100% gets an exact bound, with each group as one trial."
    ),
    ("±", "±"): (
        "The standard deviation over seeds. The figure before it, and its interval's bounds, are means over the seeds."
    ),
    ("Accuracy", "accuracy"): "The share of segments or pairs that a model gets right. Guessing gives 50%.",
    ("Average precision", "average precision"): (
        "Rank the sentences by score. At each reused one, take the share of reused ones among those down to it; this "
        "is the mean of those shares. It is 1 if all reused sentences come first."
    ),
    ("Boosted trees", "boosted"): "Many small decision trees, each trained on the errors of those before it.",
    (
        "Calibration",
        "calibrat",
    ): "Whether verdicts given with a probability of 90% are right 90% of the time.",
    ("Case", r"\bcases?\b"): "A reused passage as a corpus marks it, with the passage that it came from.",
    ("Centroid", "centroid"): "The mean of the vectors of a sentence's words.",
    (
        "Control",
        "control",
    ): "An experiment repeated with one thing changed, to see how much that thing matters.",
    (
        "Cosine",
        "cosine",
    ): "The similarity of two vectors: 1 if they point the same way, 0 if they are unrelated.",
    ("Cross-validation, fold", "fold"): (
        "The pairs are dealt into parts, called folds. Each fold is judged by a model trained on the others, and "
        "is then said to be held out."
    ),
    (
        "Dependency tree",
        "tree",
    ): "A sentence's grammar, as links from each word to the word that it depends on.",
    (
        "Development documents",
        "development",
    ): "Those used to build and tune a model. Figures are reported on others.",
    ("Effect size, Cohen's d", "effect"): (
        "The mean change from an original to its rewrite, divided by the standard deviation of those changes. "
        "By convention 0.2 is small, 0.5 medium and 0.8 large."
    ),
    ("F-score", "f-score"): "The harmonic mean of precision and recall.",
    ("Finite verb", "finite"): "A verb that has a tense, or a modal verb: “went” and “can”, but not “going”.",
    (
        "Granularity",
        "granularity",
    ): "The mean number of detections for each case that is detected. 1 is best.",
    ("Group", "group"): (
        "Pairs that share a writer, a source document or a run of words. A group always lies in one fold."
    ),
    (
        "Information gain",
        "information gain",
    ): "How many bits a feature alone tells about the label. The most is 1.",
    ("Language model, n-gram", "language model|gram"): (
        "An n-gram is a run of n tokens, and an n-gram language model gives each token a probability from the n − 1 "
        "before it. The language models that rewrite text, such as GPT-4, are large neural networks instead."
    ),
    ("Layout", "layout"): "Line breaks, spacing and the style of quotation marks and dashes.",
    ("Length-matched", "length-matched"): (
        "On a subset of the pairs in which originals and rewrites have the same lengths, to within 3%, and the shorter "
        "text of a pair is the rewrite half the time. Models are trained and judged on that subset."
    ),
    ("Logistic regression", "logistic"): "A model that turns a weighted sum of features into a probability.",
    ("Macro-averaged", "macro"): "Each case and each detection counts once, whatever its length.",
    ("Obfuscation", "obfuscat"): (
        "Edits that disguise a copy. In PAN's corpora a program shuffles, deletes, inserts and replaces words, to a "
        "low or a high degree."
    ),
    ("One segment, a pair", "segment"): (
        "A segment is one passage, original or rewritten. The two tasks are to say of one segment which it is "
        "(classification), and to say which of a pair is the rewrite (ranking). A pair is the easier task."
    ),
    (
        "PAN",
        r"\bpan",
    ): "A series of competitions in plagiarism detection, whose corpora are named for their year.",
    (
        "Perplexity",
        "perplexity",
    ): "How unexpected a text is to a language model, per token. Fluent text scores low.",
    ("Plagdet", "plagdet"): "PAN's overall score: the F-score divided by log₂(1 + granularity). 1 is best.",
    ("Points", "points"): "Percentage points: 75% is 5 points above 70%.",
    ("Pre-selected", "pre-selected"): "The features with the highest information gain in the training folds.",
    ("Precision, recall", "precision|recall"): (
        "Precision is the share of what a model picks out that is right. Recall is the share of what it should pick "
        "out that it does. For passages, both count characters."
    ),
    ("RIPPER", "ripper"): "A learner of if-then rules (Cohen 1995). It judges one segment.",
    ("Seed", "seed"): "The number that fixes every random choice, such as which groups share a fold.",
    ("Simplification", "simplification"): (
        "Translations are held to be simpler than their sources. Chong and Specia ask whether rewrites are too."
    ),
    ("Simulated, artificial", "simulated|artificial"): (
        "The paper's two datasets: paraphrases written by paid crowd workers, and passages obfuscated by a program."
    ),
    (
        "Stand-in",
        "stand-in",
    ): "A corpus used in place of the paper's own. Its figures are no like-for-like test.",
    ("Surprisal", "surprisal"): "Minus the logarithm of a token's probability under a language model.",
    ("SVM, cost", "svm"): (
        "A support vector machine separates two classes by as wide a margin as it can. A lower cost lets it ignore "
        "more of its training items."
    ),
    ("SVM-rank", "svm-rank"): "A linear SVM on the difference between two texts' features. It judges a pair.",
    ("Tag", r"\btags?\b"): "A word's part of speech, as a trained tagger gives it.",
    (
        "Token, word",
        "token",
    ): "Tokens are words and punctuation marks. Words are the tokens with a letter or digit.",
    ("Tree kernel", "tree kernel"): (
        "A similarity between two dependency trees that counts their common fragments (Moschitti 2006). An SVM "
        "uses it to judge one segment."
    ),
    ("Word space", "word space"): (
        "A vector for each word, summed from random vectors of the words around it (Random Indexing), so that words "
        "used alike get similar vectors."
    ),
}


def glossary(sections: list[Section]) -> Section:
    """Defines the terms that these sections use."""
    text = " ".join(_words(section) for section in sections)
    rows: list[dict[str, Cell]] = [
        {"Term": term, "Meaning": meaning}
        for (term, pattern), meaning in _TERMS.items()
        if re.search(pattern, text, re.IGNORECASE)
    ]
    return Section("Terms", [Table("terms", rows, prose=True)])


def _words(section: Section) -> str:
    words = [section.title]
    for part in section.parts:
        if isinstance(part, Table):
            words += [part.caption, *part.columns, *(str(cell) for row in part.rows for cell in row.values())]
        else:
            words.append(part.caption if isinstance(part, Plot) else str(part))
    return " ".join(words)
