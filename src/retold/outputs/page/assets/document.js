// One document: its share, its plot, its text and its sources.

function headline(doc, sums) {
  const apart = amounts(sums, false);
  const marked = amounts({ kinds: { ...sums.kinds, unmarked: 0 } }, true);
  const leftOut = leftOutAmounts(doc);
  const where = mutual ? "are shared with other documents" : "match a source";
  return [
    el("p.share", {}, percent(sums.share, doc.words)),
    el(
      "div",
      {},
      el("p.words", {}, el("strong", {}, `${numbers.format(sums.share)} of ${counted(doc.words, "word")}`), ` ${where}`),
      bar(doc, sums),
      apart.length > 0 && el("p.note", {}, `Also matched, but not counted: ${apart.join(", ")}.`),
      leftOut.length > 0 && el("p.note", {}, `Left out of both numbers: ${leftOut.join(", ")}.`),
      marked.length > 0 && el("p.note", {}, `The share includes ${marked.join(", ")}.`),
    ),
    filterNotice(`Without filters the share is ${percent(doc.reused, doc.words)}.`),
  ];
}

function disguiseNotice(doc, text) {
  let next = 0;
  const click = () => text.reveal(doc.disguises[next++ % doc.disguises.length]);
  return el(
    "p.notice",
    {},
    el("strong", {}, `Look-alike letters or invisible characters in ${counted(doc.disguises.length, "word")}. `),
    "They can hide a copy from a search, but also come from pasting or converting. Each is ",
    el("span", { "data-disguised": true }, "boxed"),
    " in the text. ",
    el("button", { type: "button", click }, "Show the next"),
  );
}

function sourceEntry(doc, source) {
  const figures = el("p.note");
  const link = links.get(pairKey(doc.file, source));
  const gist = link?.original === source ? "Its wording looks closer to the original" : link?.original === doc.file ? "Its wording looks further from the original" : null;
  const details = link && el("details", {}, el("summary", {}, gist ?? "Direction undecided"), direction(doc, source));
  const own = doc.passages.filter((passage) => passage.source === source);
  function update() {
    const sums = tally(doc, own.filter(allowed));
    const parts = [percent(sums.share, doc.words), counted(sums.share, "word")];
    if (sums.apart) parts.push(`${numbers.format(sums.apart)} not counted`);
    refill(figures, filters.without.has(source) ? "Left out" : parts.join(" · "));
  }
  return { node: el("li", {}, sourceTick(source, doc), figures, details), update };
}

function textKey() {
  return el(
    "p.note.key",
    {},
    "Click a passage, or its source's number, to compare. ",
    Object.entries(report.wordings).map(([wording, label]) => [el(`span.sample.${wording}`, {}, label), " "]),
    el("span.sample.apart", {}, "not counted"),
  );
}

function documentView(doc) {
  let chosen = null;
  const top = el("div.headline", { role: "status" });
  const text = textView(doc, choose, (offset) => plot?.point(lastAtMost(doc.plot.starts, offset)));
  const plot = doc.plot && plotCard(doc, (place) => text.reveal([doc.plot.starts[place], doc.plot.ends[place]]));
  const panel = pairPanel(doc, step, close);
  const sources = doc.sources.map((source) => sourceEntry(doc, source));

  function choose(passage, offset = passage.runs[0].range[0]) {
    const passages = shownPassages(doc);
    chosen = passage;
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

  function close() {
    const tag = text.tags.get(chosen);
    chosen = null;
    update();
    tag?.focus();
  }

  function update() {
    const sums = tally(doc);
    if (!sums.passages.includes(chosen)) [chosen, panel.node.hidden] = [null, true];
    else panel.count(chosen, sums.passages);
    refill(top, headline(doc, sums));
    text.paint(sums.passages, chosen);
    plot?.paint(sums.passages);
    for (const source of sources) source.update();
  }

  function key(name) {
    if (name === "Escape") close();
    else if (name === "n" || (chosen && name === "ArrowRight")) step(1);
    else if (name === "p" || (chosen && name === "ArrowLeft")) step(-1);
  }

  const none = el("p.note", {}, "No passage was found, so there is nothing to compare or to plot.");
  const overlap = el("p.note", {}, "A word that matches several sources counts once in the share.");
  const keys = el("p.note.keys", {}, "Keys: ", el("kbd", {}, "n"), " next passage, ", el("kbd", {}, "p"), " previous, ", el("kbd", {}, "Esc"), " close.");
  const node = el(
    "main.layout.document",
    {},
    el(
      "section.card.lead",
      {},
      el("h1", { tabindex: -1 }, el("bdi", {}, report.files[doc.file].path)),
      top,
      doc.disguises.length > 0 && disguiseNotice(doc, text),
    ),
    sources.length > 0 &&
      el(
        "aside",
        {},
        card(mutual ? "Shares text with" : "Sources", el("ul.sources", {}, sources.map((each) => each.node)), sources.length > 1 && overlap),
        filterCard(),
        keys,
      ),
    el("div.body", {}, plot?.node, card("Text", sources.length ? textKey() : none, text.node)),
    panel.node,
  );
  return { node, update, key, title: report.files[doc.file].name, printed: () => printedPairs(doc) };
}
