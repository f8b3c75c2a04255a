// What the filters let through, and how many words that comes to.

// A word under several marks counts under the last of these.
const LAYERS = ["unmarked", ...report.precedence];

const defaults = () => ({
  without: new Set(),
  wordings: new Set(Object.keys(report.wordings)),
  kinds: new Set(LAYERS.filter((kind) => !report.discounted.includes(kind))),
  least: 0,
});
const filters = defaults();

function filtered() {
  const usual = defaults();
  const differs = (name) =>
    usual[name].size !== filters[name].size || [...usual[name]].some((each) => !filters[name].has(each));
  return filters.least > 0 || ["without", "wordings", "kinds"].some(differs);
}

function shown(passage) {
  return (
    !filters.without.has(passage.source) && filters.wordings.has(passage.wording) && passage.words >= filters.least
  );
}

// For each of `size` places, 0 outside the passages and else 1 + its layer. `range` gives a span's places.
function layered(size, passages, range) {
  const places = new Uint8Array(size);
  for (const passage of passages) places.fill(1, ...range(passage));
  const marks = passages.flatMap((passage) => passage.marks);
  LAYERS.forEach((kind, layer) => {
    for (const mark of marks) if (mark.kind === kind) places.fill(layer + 1, ...range(mark));
  });
  return places;
}

// Each word is counted once, however many of the passages hold it.
function tally(doc, passages = doc.passages.filter(shown)) {
  const totals = new Array(LAYERS.length + 1).fill(0);
  if (passages.length) {
    const places = layered(doc.words, passages, (span) => span.wordRange);
    for (let word = 0; word < places.length; word++) totals[places[word]]++;
  }
  const result = { passages, kinds: {}, share: 0, apart: 0 };
  LAYERS.forEach((kind, layer) => {
    result.kinds[kind] = totals[layer + 1];
    result[filters.kinds.has(kind) ? "share" : "apart"] += totals[layer + 1];
  });
  return result;
}

function amounts(sums, inShare) {
  return LAYERS.filter((kind) => sums.kinds[kind] && filters.kinds.has(kind) === inShare).map(
    (kind) => `${counted(sums.kinds[kind], "word")} ${report.kinds[kind] ?? "unmarked"}`,
  );
}

// Solid for the words that count, hatched for those that are set apart.
function bar(doc, sums) {
  const parts = ["share", "apart"].map((name) => {
    const part = el(`span.${name}-part`);
    part.style.width = `${(100 * sums[name]) / doc.words}%`;
    return part;
  });
  return el("span.bar", { "aria-hidden": "true" }, parts);
}
