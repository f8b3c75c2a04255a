"""Paraphrases and translations written for the tests, and findings that hold them as passages found by meaning."""

# ruff: noqa: E501

from dataclasses import replace

import pytest
from batch_support import findings_of, where
from prose import prose

from retold.alignment.aligner import Passage
from retold.meaning.hub import load_encoder
from retold.search.search import Found

MILL = {
    "en": [
        "The tide mill at Orlebeck was built in 1743 by a widow who had inherited a strip of useless marsh.",
        "Twice a day the rising sea pushed open a pair of oak gates and filled the pond behind the dyke.",
        "When the water outside had fallen, the miller raised a sluice and let the pond drain over the wheel.",
        "Because high tide comes about fifty minutes later each day, he often had to work in the middle of the night.",
        "The mill was abandoned after a storm broke the dyke, and today herons nest in its roof.",
    ],
    "de": [
        "Die Gezeitenmühle von Orlebeck wurde 1743 von einer Witwe erbaut, die ein Stück nutzloses Marschland geerbt hatte.",
        "Zweimal am Tag drückte das steigende Meer zwei Eichentore auf und füllte den Teich hinter dem Deich.",
        "War das Wasser draußen gefallen, zog der Müller ein Schütz und ließ den Teich über das Rad ablaufen.",
        "Weil die Flut jeden Tag etwa fünfzig Minuten später kommt, musste er oft mitten in der Nacht arbeiten.",
        "Nachdem ein Sturm den Deich zerstört hatte, wurde die Mühle aufgegeben, und heute nisten Reiher in ihrem Dach.",
    ],
    "zh": [
        "奥勒贝克的潮汐磨坊建于1743年，建造者是一位继承了一片无用沼泽的寡妇。",
        "上涨的海水每天两次推开一对橡木闸门，灌满堤坝后面的池塘。",
        "等外面的水位下降后，磨坊主便提起水闸，让池水流过水轮。",
        "由于涨潮每天推迟大约五十分钟，他常常不得不在半夜工作。",
        "一场风暴冲毁堤坝之后，磨坊被废弃了，如今苍鹭在它的屋顶上筑巢。",
    ],
    "ar": [
        "بُنيت طاحونة المد في أورليبك عام 1743 على يد أرملة ورثت قطعة من مستنقع لا نفع فيه.",
        "كان البحر المرتفع يدفع بوابتين من خشب البلوط مرتين في اليوم ويملأ البركة خلف السد.",
        "وعندما ينخفض الماء في الخارج كان الطحان يرفع الحاجز ويترك ماء البركة يجري فوق العجلة.",
        "ولأن المد يتأخر نحو خمسين دقيقة كل يوم، كان عليه أن يعمل غالبًا في منتصف الليل.",
        "هُجرت الطاحونة بعد أن حطمت عاصفة السد، واليوم تعشش طيور البلشون في سقفها.",
    ],
    "reworded": [
        "In 1743, having been left some worthless wetland, a bereaved wife put up Orlebeck's sea-powered mill.",
        "Its reservoir, sheltered by an embankment, was topped up morning and evening as the flood forced two wooden doors apart.",
        "Once the ebb had come, a hatch was lifted so that the stored water could turn the machinery.",
        "Night shifts were common, since every day's flood arrives nearly an hour after the previous day's.",
        "A gale finally breached the embankment; the deserted building is now a nesting place for herons.",
    ],
}
OWN = "My grandmother 🌊 once took me there by bicycle, and we ate our sandwiches on the wall."


@pytest.fixture(scope="session")
def encoder():
    """The real one. The first test to ask downloads it into the user's cache, where `check` finds it too."""
    return load_encoder()


def by_meaning(texts, path, source, ours, theirs, gaps=(), score=0.99):
    """The sentences `ours` of one text, each paired with its like among the sentences `theirs` of another."""
    pairs = tuple(
        (*where(texts[path], one), *where(texts[source], other))
        for one, other in zip(ours, theirs, strict=True)
    )
    start, end = min(pair[2] for pair in pairs), max(pair[3] for pair in pairs)
    passage = Passage(pairs[0][0], pairs[-1][1], start, end, score)
    holes = tuple(where(texts[path], gap) for gap in gaps)
    return path, Found(source, passage, texts[source][start:end], holes, pairs)


def mill_findings(version="de", *, as_class=False):
    """An essay has four of the five English sentences, with one of its own between. The other file has a `version`."""
    ours, theirs = ([MILL[each][number] for number in (0, 1, 3, 4)] for each in ("en", version))
    texts = {
        "essay.txt": " ".join([prose(1, 80), *ours[:2], OWN, *ours[2:], prose(2, 80)]),
        "mill.txt": ("" if version == "zh" else " ").join(MILL[version]),
    }
    passage = by_meaning(texts, "essay.txt", "mill.txt", ours, theirs, gaps=[OWN])
    return replace(findings_of(texts, [passage], sources=() if as_class else ["mill.txt"]), by_meaning=True)
