// A passage beside its source, and whose wording looks closer to the original.

const MANY_ROWS = 10;
const MOST_NAMED = 5;
const QUESTION = "Whose wording is closer to the original?";

const likelihood = (link) => (link.confidence > 0.99 ? "over 99%" : `about ${Math.round(100 * link.confidence)}%`);

function verdict(link) {
  if (link.original === null) return [el("strong", {}, "Undecided"), `: ${link.reason}.`];
  return [el("strong", {}, fileName(link.original), report.closer), ` (${likelihood(link)} likely).`];
}

function reasons(link) {
  const named = (line) => line.replace(/the (first|second) text/g, (_, which) => label(link.files[which === "first" ? 0 : 1]));
  const lean = ["These signs suggest that ", fileName(link.favoured), " is the closer to the original, but they are not enough to rely on:"];
  return [
    link.original === null && el("p", {}, lean),
    el("ul", {}, link.evidence.map((line) => el("li", {}, named(line)))),
    note("Judged from the wording of all that the two share. It is a lead, not proof of who wrote first: both may draw on a text that was not checked."),
  ];
}

function foldedReasons(link) {
  const summary = el("summary", {}, link.original === null ? "Signs that were weighed" : "Why");
  return link.evidence.length > 0 && el("details", { "data-key": `reasons ${link.files}` }, summary, reasons(link));
}

function direction(doc, source, why = (link) => (link.original === null ? foldedReasons(link) : reasons(link))) {
  const link = linkOf(doc.file, source);
  return link && el("div.direction", {}, el("p", {}, link.original === null && `${QUESTION} `, verdict(link)), why(link));
}

// One row of one side. `changes` holds the start and the end of each changed run, in turn.
function cell(text, { rows, changes }, place) {
  const [start, end] = [rows[place], rows[place + 1] ?? text.length];
  const inside = [];
  for (let at = lastAtMost(changes, start) & ~1; changes[at] < end; at += 2) {
    if (changes[at] >= start) inside.push(changes[at], changes[at + 1]);
  }
  const cuts = [start, ...inside, end];
  const pieces = cuts.slice(1).map((cut, step) => {
    const piece = lines(text.slice(cuts[step], cut));
    return step % 2 ? el("mark.changed", {}, piece) : piece;
  });
  return el("p.prose", { dir: "auto" }, pieces);
}

// One side of a row of sentences. `cuts` are its start, the start and the end of each shared run in turn, and its end.
function sentenceCell(text, cuts, lang, lacking) {
  if (!cuts) return el("p.note.lacking", {}, lacking);
  const pieces = cuts.slice(1).map((cut, step) => {
    const piece = text.slice(cuts[step], cut).replace(/\s+/g, " ");
    return step % 2 ? el("b", {}, piece) : piece;
  });
  return el("p.prose", { dir: "auto", lang: lang ?? undefined }, pieces);
}

function sentenceRows(ours, theirs, at, { sentences, languages }) {
  const isCounted = (own) => at.runs.some(({ range }) => range[0] < at.range[0] + own.at(-1) && at.range[0] + own[0] < range[1]);
  return sentences.map(([own, other]) =>
    el(
      `div.sides.row.sentence${own && other ? "" : ".unpaired"}`,
      {},
      sentenceCell(ours, own, languages[0], "No counterpart"),
      sentenceCell(theirs, other, languages[1], `No counterpart${other || isCounted(own) ? "" : ", and not counted"}`),
    ),
  );
}

// What a reader needs to judge a passage that was found by meaning.
function meaningNotes({ at, sides }) {
  const pairs = sides.sentences.filter(([own, other]) => own && other);
  return [
    note(el("strong", {}, `${counted(pairs.length, "pair")} of sentences. `), report.byMeaning),
    note(
      pairs.some(([own]) => own.length > 2) && [el("b.shared", {}, "Bold words"), " are in both sentences. "],
      "Look for the same details, examples and order where a writer had a free choice. ",
      at.wording === "translated" && "If you cannot read both languages, ask someone who can. ",
      at.marks.some(({ kind }) => kind === "cited") && "The writer cites a source here, and to restate a cited source is often in order.",
    ),
  ];
}

// Other sources that have the same text are named only if `isNamed` accepts them.
function describe({ at }, isNamed) {
  const marked = (kind) => total(at.marks, (mark) => (mark.kind === kind ? mark.wordRange[1] - mark.wordRange[0] : 0));
  const kinds = report.layers.map((kind) => [kind, marked(kind)]);
  kinds.push(["unmarked", at.words - total(kinds, ([kind, words]) => (kind === "boilerplate" ? 0 : words))]);
  const present = kinds.filter(([, words]) => words > 0).sort((a, b) => b[1] - a[1]);
  const credit = present.map(([kind, words]) => (words < at.words ? `${numbers.format(words)} ` : "") + KIND_LABELS[kind].toLowerCase());
  const parts = [counted(at.words, "word"), at.label, credit.join(", ")];
  if (at.runs.length > 1) parts.push("with words between that are not counted");
  const others = at.alsoIn.filter(isNamed).map(label);
  const more = others.length - MOST_NAMED;
  if (others.length) parts.push(`also in ${others.slice(0, MOST_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`);
  return parts.join(" · ");
}

const isWanted = (doc) => (file) => !filters.without.has(file) && !isDismissedFile(doc, file);

// A long passage has several rows, which start at the same word on both sides. `name` makes the source's name.
function sideBySide(doc, { source, at, sides }, name) {
  const ours = doc.text.slice(...at.range);
  const theirs = sides.sourceText ?? report.documents[source].text.slice(...at.sourceRange);
  const heading = (title, page) => el("h3", {}, title, page && el("span.note", {}, ` page ${page}`));
  return [
    el("div.sides.heads", {}, heading(fileName(doc.file), at.page), heading([badge(source, doc), name(source)], at.sourcePage)),
    sides.sentences
      ? sentenceRows(ours, theirs, at, sides)
      : sides.ours.rows.map((_, place) => el("div.sides.row", {}, cell(ours, sides.ours, place), cell(theirs, sides.theirs, place))),
  ];
}

// The panel at the foot of the window. `step` moves to another passage, and `close` leaves.
function pairPanel(doc, { step, dismiss, close }) {
  const title = el("h2", { id: "pair-title", "aria-live": "polite" });
  const body = el("div.pair-body", { tabindex: 0, role: "group", "aria-label": "The two passages" });
  const buttons = [button("Previous", () => step(-1)), button("Next", () => step(1)), button("Dismiss passage", dismiss), button("Close", close)];
  const header = el("header", {}, title, el("p.actions", {}, buttons));
  const node = el("section.pair", { role: "dialog", "aria-labelledby": "pair-title", hidden: true }, header, body);
  function count(passage, among) {
    refill(title, `Passage ${among.indexOf(passage) + 1} of ${among.length} `, el("span", {}, describe(passage, isWanted(doc))));
  }
  // Opens at the row that holds `offset`.
  function show(passage, offset) {
    const starts = passage.sides.ours?.rows ?? passage.sides.sentences.map(([own]) => own?.[0] ?? Infinity);
    const link = (file) => (isDocument(file) ? el("a", { href: address(file, doc.file) }, fileName(file)) : fileName(file));
    const lead = isByMeaning(passage) && note("Found by meaning, not by wording. Does each sentence follow its source more closely than the subject explains?");
    refill(body, lead, sideBySide(doc, passage, link));
    if (body.querySelector(".changed")) body.append(note(el("mark", {}, "Marked words"), " differ between the two."));
    filled(body, {}, [isByMeaning(passage) && meaningNotes(passage), direction(doc, passage.source)]);
    body.classList.toggle("long", !isByMeaning(passage) && starts.length > MANY_ROWS);
    node.hidden = false;
    body.scrollTop = 0;
    const place = starts.findLastIndex((start) => start <= offset - passage.at.range[0]);
    if (place > 0) body.querySelectorAll(".row")[place].scrollIntoView();
    if (!node.contains(document.activeElement)) body.focus({ preventScroll: true });
  }
  return { node, count, show };
}
