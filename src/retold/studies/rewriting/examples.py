"""The three examples of Chong and Specia (2012), section 4.1, quoted from the paper."""

from retold.files.pairs import Pair

EXAMPLES = [
    Pair(
        "Example 1",
        "But a better idea of the journal can perhaps be given, by stating what it lacked than what it then "
        "contained. It had no leaders, no parliamentary reports, and very little indeed, in any shape, that "
        "could be termed political news.",
        "The journal could better be described by what was missing than what it contained. It lacked "
        "leaders, had no parliamentary reports and in no way could be described as political news.",
        kind="simulated",
    ),
    Pair(
        "Example 2",
        "There is a great gain in time of acceleration and for stopping, and for the Boston terminal it was "
        "estimated that with electricity 50 per cent, more traffic could be handled, as the headway could "
        "be reduced from three to two minutes.",
        "There is a huge profit in time of speeding up and for slowing down, and for the Boston extremity it "
        "was guessed that with current 50 percent, more movement could be lifted, as the headway could be "
        "minimised from three to two minutes.",
        kind="simulated",
    ),
    Pair(
        "Example 3",
        '"Giulietta," at last said the young man, earnestly, when he found her accidentally standing alone '
        'by the parapet, "I must be going to-morrow." "Well, what is that to me?" said Giulietta, looking '
        "wickedly from under her eyelashes.",
        '"well, what is that to me?" said Giulietta, standing alone under the parapet, earnestly, when he '
        'found her were accidentally looking wickedly from by her eyelashes. "Giulietta," at last young the '
        'man, "I must be going to-morrow.',
        kind="artificial",
    ),
]
