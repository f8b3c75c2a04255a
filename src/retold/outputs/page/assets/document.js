// One document: its share, its plot, its text and its sources.

const MOST_SOURCES = 12;

function warningsNotice(doc) {
  const title = el("strong", {}, "The share says nothing about what was not read.");
  return doc.warnings.length > 0 && el("div.notice.warnings", {}, title, el("ul", {}, doc.warnings.map((each) => el("li", {}, each))));
}

function languageNotice(doc) {
  const entry = report.notCompared.find(({ language }) => language === doc.language);
  return entry && el("p.notice", {}, `This document is in ${entry.name}, and could not be compared with ${entry.others}. ${advice(report.languageAdvice)}`);
}

// The counted words that nothing but a match by meaning holds.
function meaningRemark(doc, sums, rules) {
  const byWords = sums.passages.filter((passage) => !isByMeaning(passage));
  if (byWords.length === sums.passages.length) return false;
  const words = sums.share - tally(doc, rules, byWords).share;
  return words > 0 && `Of the counted words, ${numbers.format(words)} match by meaning alone, not by their wording. Read those passages before you rely on the share.`;
}

// The share, its four groups, and all that qualifies it.
function headline(doc, sums, rules) {
  const where = report.searched === null ? "are shared with other documents" : report.eachOther ? "match a source or another document" : "match a source";
  const credit = ([name, text]) => {
    const [words, counts] = [creditWords(sums, name), rules.kinds.has(CREDIT_KINDS[name][0])];
    return el(words ? "li" : "li.none", {}, el("strong", {}, percent(words, doc.words)), ` ${text}`, !counts && el("span.note", {}, " (not counted)"));
  };
  const amount = (kind, words) => `${counted(words, "word")} ${report.kinds[kind]}`;
  const counting = (kind) => (rules.kinds.has(kind) ? "counted" : "not counted");
  const remarks = [
    meaningRemark(doc, sums, rules),
    sums.kinds.references > 0 && `Also matched, and ${counting("references")}: ${amount("references", sums.kinds.references)}.`,
    sums.kinds.boilerplate > 0 && `Many sources have ${numbers.format(sums.kinds.boilerplate)} of the matched words, which are ${counting("boilerplate")}.`,
    doc.words < doc.allWords && `Left out of both numbers: ${Object.entries(doc.leftOutWords).map((each) => amount(...each)).join(", ")}.`,
  ];
  return [
    el("p.share", {}, percent(sums.share, doc.words)),
    el("div", {}, el("p.words", {}, el("strong", {}, `${numbers.format(sums.share)} of ${counted(doc.words, "word")}`), ` ${where}`), bar(doc, sums)),
    warningsNotice(doc),
    languageNotice(doc),
    sums.passages.length > 0 && el("ul.credits", {}, Object.entries(report.credits).map(credit)),
    remarks.filter(Boolean).map((remark) => note(remark)),
  ];
}

function disguiseNotice(doc, control) {
  return el(
    "p.notice",
    {},
    el("strong", {}, `Look-alike letters or invisible characters in ${counted(doc.disguises.length, "word")}. `),
    "They can hide a copy from a search, but also come from pasting or converting. Each is ",
    el("span", { "data-disguised": true }, "boxed"),
    " in the text. ",
    control,
  );
}

function sourceFigures(doc, sums) {
  const parts = [percent(sums.share, doc.words), counted(sums.share, "word")];
  if (sums.apart) parts.push(`${numbers.format(sums.apart)} not counted`);
  return parts.join(" · ");
}

function sourceEntry(doc, source) {
  if (filters.without.has(source)) return el("li", {}, sourceTick(source, doc), note("Left out"));
  const sums = tally(doc, filters, doc.passages.filter((passage) => passage.source === source && allowed(doc, passage, filters)));
  const link = linkOf(doc.file, source);
  const gist = !link || link.original === null ? "Undecided which is the original" : [fileName(link.original), report.closer];
  return el(
    "li",
    {},
    sourceTick(source, doc),
    note(sourceFigures(doc, sums)),
    link && el("details", { "data-key": `direction ${source}` }, el("summary", {}, gist), direction(doc, source)),
    el("p.actions", {}, pairButton(doc.file, source), !isDocument(source) && sourceButton(source)),
  );
}

function textKey() {
  const samples = Object.entries(report.wordings).map(([wording, text]) => [el(`span.sample.${wording}`, {}, text), " "]);
  return [samples, el("span.sample.apart", {}, "not counted")];
}

function documentTitle(doc, attributes) {
  const { author, name } = report.files[doc.file];
  return [el("h1", attributes, el("bdi", {}, author || name)), author && note(el("bdi.name", {}, name))];
}

function otherFiles(doc) {
  const { author } = report.files[doc.file];
  const others = sameAuthor(doc).filter((each) => each !== doc);
  const link = ({ file }, place) => [place > 0 && ", ", el("a", { href: address(file) }, el("bdi.name", {}, report.files[file].name))];
  return [others.length > 0 && note("By the same author, and not compared with this: ", others.map(link)), unreadOf(author)];
}

function unreadOf(author) {
  const unread = report.notChecked.filter((each) => author && each.author === author);
  const entry = ({ path, cause }) => el("p.notice", {}, el("strong", {}, "Not checked: "), el("bdi.name", {}, path.split(/[/\\]/).at(-1)), `: ${cause}`);
  return unread.map(entry);
}

// `kept` is the reader's place in this view. With `source`, it opens at the longest passage from that file.
function documentView(doc, kept, source) {
  let [chosen, disguised] = [null, 0];
  const [top, sourceList, decided] = [el("div.headline", { role: "status" }), el("div"), el("div")];
  const text = textView(doc, choose, (offset) => plot?.point(lastAtMost(doc.plot.starts, offset)));
  const plot = doc.plot && plotCard(doc, (place) => text.reveal([doc.plot.starts[place], doc.plot.ends[place]]));
  const panel = pairPanel(doc, { step, dismiss, close });
  const [controls, decisionsPart] = [filterCard(), card("Dismissed", decided)];

  function choose(passage, offset = startOf(passage)) {
    const passages = shownPassages(doc);
    [chosen, kept.passage] = [passage, doc.passages.indexOf(passage)];
    text.paint(passages, chosen);
    panel.count(chosen, passages);
    panel.show(chosen, offset);
    const box = text.pieceAt(offset).getClientRects()[0];
    if (box && (box.bottom < 0 || box.bottom > panel.node.getBoundingClientRect().top - 80)) text.pieceAt(offset).scrollIntoView();
  }

  function step(by) {
    const passages = shownPassages(doc);
    const place = chosen ? passages.indexOf(chosen) + by : Math.min(by, 0);
    if (passages.length) choose(passages.at(place % passages.length));
  }

  // The reader goes on to the next passage, if there is one.
  function dismiss() {
    const start = startOf(chosen);
    dismissPassage(doc, chosen, () => {
      const next = shownPassages(doc).find((passage) => startOf(passage) >= start);
      if (next) choose(next);
      return next;
    });
  }

  function close() {
    const tag = text.tags.get(chosen);
    chosen = null;
    update();
    tag?.focus();
  }

  function update() {
    const [sums, own] = [tally(doc), decisionsOn(doc)];
    if (!sums.passages.includes(chosen)) [chosen, kept.passage, panel.node.hidden] = [null, null, true];
    else panel.count(chosen, sums.passages);
    const before = own.length > 0 && note(`After ${counted(own.length, "dismissal")}. The check itself found ${percent(doc.reused, doc.words)}.`);
    refill(top, headline(doc, sums, filters), before, filterNotice(`Without filters the share is ${percent(tally(doc, defaults()).share, doc.words)}.`));
    text.paint(sums.passages, chosen);
    plot?.paint(sums.passages);
    const having = new Set(doc.passages.filter((passage) => allowed(doc, passage, { ...filters, without: new Set() })).map((each) => each.source));
    const sources = doc.sources.filter((file) => having.has(file));
    refill(
      sourceList,
      firstFew(el("ul.sources"), sources, MOST_SOURCES, "file", `sources ${doc.file}`, (file) => sourceEntry(doc, file)),
      sources.length !== 1 && note(sources.length ? "A word that matches several files counts once in the share." : "None is left."),
    );
    refill(decided, decisionList(own, `decisions ${doc.file}`));
    if (decisionsPart.contains(document.activeElement) && !own.length) node.querySelector("h1").focus({ preventScroll: true });
    decisionsPart.hidden = !own.length;
    controls.update();
  }

  function key(name) {
    if (name === "Escape") close();
    else if (name === "n" || (chosen && name === "ArrowRight")) step(1);
    else if (name === "p" || (chosen && name === "ArrowLeft")) step(-1);
    else if (name === "d" && chosen) dismiss();
    else return false;
    return true;
  }

  const wanted = kept.passage;
  function opened() {
    const passages = shownPassages(doc);
    const longest = passages.filter((each) => each.source === source).sort((a, b) => b.at.words - a.at.words)[0];
    const passage = passages.includes(doc.passages[wanted]) ? doc.passages[wanted] : kept.scroll === undefined && longest;
    if (passage) choose(passage);
  }

  const matched = doc.sources.length > 0;
  const guide = matched ? el("p.note.key", {}, "Click a passage, or its number, to compare. ", textKey()) : note("No passage was found, so there is nothing to compare or to plot.");
  const keys = [["n", "next passage"], ["p", "previous"], ["d", "dismiss"], ["Esc", "close"]].map(([name, does]) => [" ", el("kbd", {}, name), `\u00a0${does}`]);
  const nextDisguise = button("Show the next", () => text.reveal(doc.disguises[disguised++ % doc.disguises.length]), { class: "small" });
  const node = el(
    "main.layout.document",
    {},
    el("section.card.lead", {}, documentTitle(doc, { tabindex: -1 }), top, doc.disguises.length > 0 && disguiseNotice(doc, nextDisguise), otherFiles(doc)),
    matched && el("aside", {}, foldingCard("Matches", sourceList), decisionsPart, controls.node, el("p.note.keys", {}, "Keys:", keys)),
    el("div.body", {}, plot?.node, card("Text", guide, text.node)),
    panel.node,
  );
  return { node, update, key, opened, title: label(doc.file), printed: () => evidence(sameAuthor(doc), evidenceChoices(doc)) };
}
