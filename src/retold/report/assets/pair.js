// A passage beside its source, and which of the two came first.

const pairKey = (one, other) => `${Math.min(one, other)} ${Math.max(one, other)}`;
const links = new Map(report.links.map((link) => [pairKey(link.first, link.second), link]));

function verdict(link) {
  if (link.original === null) return [el("strong", {}, "Undecided."), ` ${capital(link.reason)}.`];
  return [el("strong", {}, fileName(link.original), " probably came first"), ` (probability ${link.surety.toFixed(3)}).`];
}

function reasons(link) {
  return [
    link.original === null && el("p", {}, `These point one way, but with a probability of only ${link.surety.toFixed(3)}:`),
    el("ul", {}, link.evidence.map((line) => el("li", {}, line))),
    el(
      "p.note",
      {},
      "Judged from the wording of what the two share. It presumes that one was made from the other; both may draw on a third.",
    ),
  ];
}

function foldedReasons(link) {
  const title = link.original === null ? "Signs that were weighed" : "Evidence";
  return link.evidence.length > 0 && el("details", {}, el("summary", {}, title), reasons(link));
}

function direction(doc, source) {
  const link = links.get(pairKey(doc.file, source));
  if (!link) return null;
  const why = link.original === null ? foldedReasons(link) : reasons(link);
  return el("div.direction", {}, el("p", {}, "Which came first? ", verdict(link)), why);
}

// `changes` holds the start and the end of each changed run, in turn.
function withChanges(text, changes) {
  const cuts = [0, ...changes, text.length];
  return cuts.slice(1).map((end, place) => {
    const piece = lines(text.slice(cuts[place], end));
    return place % 2 ? el("mark.changed", {}, piece) : piece;
  });
}

function describe(passage) {
  const marks = [...new Set(passage.marks.map((mark) => KIND_LABELS[mark.kind].toLowerCase()))];
  const parts = [counted(passage.words, "word"), report.wordings[passage.wording]];
  return [...parts, ...(marks.length ? [`includes ${marks.join(", ")}`] : [])].join(" · ");
}

function sideBySide(doc, passage) {
  const theirs = passage.sourceText ?? report.documents[passage.source].text.slice(...passage.sourceRange);
  const side = (heading, [start, end], text, changes) =>
    el(
      "div.side",
      {},
      el("h3", {}, heading, el("span.note", {}, ` characters ${numbers.format(start)}–${numbers.format(end)}`)),
      el("p.prose", { dir: "auto" }, withChanges(text, changes)),
    );
  return el(
    "div.sides",
    {},
    side(fileName(doc.file), passage.offsets, doc.text.slice(...passage.range), passage.changes),
    side([badge(passage.source, doc), fileLink(passage.source)], passage.sourceOffsets, theirs, passage.sourceChanges),
  );
}

// The panel at the foot of the window. `step` moves to another passage, and `close` leaves.
function pairPanel(doc, step, close) {
  const title = el("h2", { id: "pair-title", "aria-live": "polite" });
  const body = el("div.pair-body", { tabindex: 0, role: "group", "aria-label": "The two passages" });
  const button = (label, click) => el("button", { type: "button", click }, label);
  const node = el(
    "section.pair",
    { role: "dialog", "aria-labelledby": "pair-title", hidden: true },
    el(
      "header",
      {},
      title,
      el("span.note", {}, el("mark.changed", {}, "Marked words"), " differ between the two"),
      button("Previous", () => step(-1)),
      button("Next", () => step(1)),
      button("Close", close),
    ),
    body,
  );
  function show(passage, among, focus = true) {
    refill(title, `Passage ${among.indexOf(passage) + 1} of ${among.length}`, el("span", {}, describe(passage)));
    refill(body, sideBySide(doc, passage), direction(doc, passage.source));
    node.hidden = false;
    body.scrollTop = 0;
    if (focus && !node.contains(document.activeElement)) body.focus({ preventScroll: true });
  }
  return { node, show };
}

// On paper nothing can be clicked, so every passage is laid out.
function printedPairs(doc) {
  const passages = doc.passages.filter(shown);
  return doc.sources.map((source) => {
    const own = passages.filter((passage) => passage.source === source);
    const pairs = own.map((passage) => el("div.printed", {}, el("p.note", {}, describe(passage)), sideBySide(doc, passage)));
    const title = [fileName(doc.file), " beside ", badge(source, doc), fileName(source)];
    return own.length ? card(title, direction(doc, source), pairs) : null;
  });
}
