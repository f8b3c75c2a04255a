// A passage beside its source, and whose wording looks closer to the original.

const MANY_ROWS = 10;
const MOST_NAMED = 5;
const pairKey = (one, other) => `${Math.min(one, other)} ${Math.max(one, other)}`;
const links = new Map(report.links.map((link) => [pairKey(link.first, link.second), link]));

function verdict(link) {
  if (link.original === null) return [el("strong", {}, "Undecided."), ` ${capital(link.reason)}.`];
  return [el("strong", {}, fileName(link.original), report.closer), ` (probability ${link.confidence.toFixed(3)}).`];
}

function reasons(link) {
  return [
    link.original === null && el("p", {}, `These point one way, but with a probability of only ${link.confidence.toFixed(3)}:`),
    el("ul", {}, link.evidence.map((line) => el("li", {}, line))),
    el(
      "p.note",
      {},
      "Judged from the wording of what the two share. It is a lead, not proof of who wrote first: both may draw on a text that was not checked.",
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
  return el("div.direction", {}, el("p", {}, "Direction: ", verdict(link)), why);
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

function describe(passage) {
  const marks = [...new Set(passage.marks.map((mark) => KIND_LABELS[mark.kind].toLowerCase()))];
  const parts = [counted(passage.words, "word"), report.wordings[passage.wording]];
  if (marks.length) parts.push(`includes ${marks.join(", ")}`);
  if (passage.runs.length > 1) parts.push("with words between that are not counted");
  const named = passage.alsoIn.slice(0, MOST_NAMED).map((file) => report.files[file].name);
  const more = passage.alsoIn.length - named.length;
  if (named.length) parts.push(`also in ${named.join(", ")}${more > 0 ? ` and ${more} more` : ""}`);
  return parts.join(" · ");
}

// A long passage has several rows, which start at the same word on both sides.
function sideBySide(doc, passage) {
  const ours = doc.text.slice(...passage.range);
  const theirs = passage.sourceText ?? report.documents[passage.source].text.slice(...passage.sourceRange);
  const heading = (name, [start, end]) =>
    el("h3", {}, name, el("span.note", {}, ` characters ${numbers.format(start)}–${numbers.format(end)}`));
  const source = [badge(passage.source, doc), fileLink(passage.source)];
  return [
    el("div.sides.heads", {}, heading(fileName(doc.file), passage.offsets), heading(source, passage.sourceOffsets)),
    passage.ours.rows.map((_, place) =>
      el("div.sides.row", {}, cell(ours, passage.ours, place), cell(theirs, passage.theirs, place)),
    ),
  ];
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
  function count(passage, among) {
    refill(title, `Passage ${among.indexOf(passage) + 1} of ${among.length}`, el("span", {}, describe(passage)));
  }
  // Opens at the row that holds `offset`.
  function show(passage, offset) {
    refill(body, sideBySide(doc, passage), direction(doc, passage.source));
    body.classList.toggle("long", passage.ours.rows.length > MANY_ROWS);
    node.hidden = false;
    body.scrollTop = 0;
    const place = lastAtMost(passage.ours.rows, offset - passage.range[0]);
    if (place) body.querySelectorAll(".row")[place].scrollIntoView();
    if (!node.contains(document.activeElement)) body.focus({ preventScroll: true });
  }
  return { node, count, show };
}

// On paper nothing can be clicked, so every passage is laid out.
function printedPairs(doc) {
  const passages = shownPassages(doc);
  return doc.sources.map((source) => {
    const own = passages.filter((passage) => passage.source === source);
    const pairs = own.map((passage) => el("div.printed", {}, el("p.note", {}, describe(passage)), sideBySide(doc, passage)));
    const title = [fileName(doc.file), " beside ", badge(source, doc), fileName(source)];
    return own.length ? card(title, direction(doc, source), pairs) : null;
  });
}
