"""Invented prose and reference entries, for the tests of quotations, citations and reference lists."""

SENTENCES = [
    "The ferry was the only way across the estuary until the bridge opened in 1931.",
    "However, Britain, France and Spain had all sent engineers to look at it by March, 1929.",
    "They found that the mud would not bear a pier, and so the plan was dropped (Marsh, 2001).",
    "Okafor (1998) argues that the ferrymen had known this for a century.",
    "Nobody had thought to ask them, because they were not thought to be experts.",
]
PROSE = " ".join(SENTENCES)
ENTRIES = {
    "apa": [
        "Marsh, J. K., & van der Berg, P. (2001). Why the tide is not what it was: A study of the mud in "
        "three northern estuaries. Journal of Coastal History, 4(2), 11-30. https://doi.org/10.1000/jch.4",
        "Office for Harbour Statistics. (n.d.). Crossings by year. Retrieved from https://example.org/ferries",
    ],
    "harvard": ["Okafor, N. (1998) Ferrymen and their rivers. 2nd edn. Leeds: Salt Press."] * 2,
    "mla": [
        "Marsh, Jane. “Mud and Money.” Coastal History, vol. 4, no. 2, 2001, pp. 11-30.",
        "---. The Long Crossing. Salt Press, 2004.",
    ],
    "ieee": [
        "[1] J. Marsh and N. Okafor, “Load on piers in soft ground,” in Proc. Harbour Conf., 2001, pp. 1-9.",
        "[2] The Ferry Archive, https://example.org/archive",
    ],
    "vancouver": ["1. Marsh JK, Okafor N. Silt and the lungs of ferrymen. J Coast Med. 2001;4(2):11-30."] * 2,
    "acl": [
        "Jane Marsh, Nia Okafor, and Piet Berg. 2001. Counting boats with very little data. In Proceedings "
        "of the Harbour Conference, pages 1-9, Leeds."
    ],
    "chicago": ["Jane Marsh, The Long Crossing (Leeds: Salt Press, 2004)."],
    "agps": ["Okafor, N 1998, The ferrymen of the northern rivers, Salt Press, Leeds."],
    "plain": ["Jane Marsh and Nia Okafor. A simple model of river flow with tides. In Harbours, 2019."],
    "links": ["https://example.org/wiki/Ferry", "www.example.org/bridge"],
}


def found(find, text):
    return [text[start:end] for start, end in find(text)]
