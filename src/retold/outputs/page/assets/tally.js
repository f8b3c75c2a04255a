// What the filters let through, and how many words that comes to.

// A word under several marks counts under the last of these.
const LAYERS = ["unmarked", ...report.layers];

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

function allowed(passage) {
  return (
    !filters.without.has(passage.source) && filters.wordings.has(passage.wording) && passage.words >= filters.least
  );
}

const wordRange = (span) => span.wordRange;

// The passages to show, in order. Where a filter takes a listed passage away, another source's may stand in.
function shownPassages(doc) {
  const passages = doc.listed.filter(allowed);
  if (passages.length === doc.listed.length || !doc.alternatives.length) return passages;
  const lost = covered(doc.allWords, doc.listed, wordRange);
  const restore = (passage) => passage.runs.forEach((run) => lost.fill(0, ...run.wordRange));
  passages.forEach(restore);
  for (const other of doc.alternatives.filter(allowed)) {
    if (!other.runs.some((run) => lost.subarray(...run.wordRange).includes(1))) continue;
    passages.push(other);
    restore(other);
  }
  return passages.sort((a, b) => a.range[0] - b.range[0]);
}

// For each of `size` places, 1 if it is matched in one of the passages. `range` gives a span's places.
function covered(size, passages, range) {
  const places = new Uint8Array(size);
  for (const passage of passages) for (const run of passage.runs) places.fill(1, ...range(run));
  return places;
}

// For each place, 0 if the passages do not match it, and else 1 + its layer.
// A stand-in counts only where a listed passage does, so that leaving out a source never raises a share.
function layered(doc, size, passages, range) {
  const places = covered(size, passages, range);
  const marks = passages.flatMap((passage) => passage.marks);
  LAYERS.forEach((kind, layer) => {
    for (const mark of marks) if (mark.kind === kind) places.fill(layer + 1, ...range(mark));
  });
  if (doc.alternatives.length) covered(size, doc.listed, range).forEach((listed, place) => (places[place] *= listed));
  return places;
}

// Each word is counted once, however many of the passages hold it.
function tally(doc, passages = shownPassages(doc)) {
  const totals = new Array(LAYERS.length + 1).fill(0);
  if (passages.length) {
    const places = layered(doc, doc.allWords, passages, wordRange);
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

function leftOutAmounts(doc) {
  return Object.entries(doc.leftOutWords).map(([kind, words]) => `${counted(words, "word")} ${report.kinds[kind]}`);
}

// Solid for the words that count, hatched for those that are set apart.
function bar(doc, sums) {
  const parts = ["share", "apart"].map((name) => {
    const part = el(`span.${name}-part`);
    part.style.width = `${(100 * sums[name]) / (doc.words || 1)}%`;
    return part;
  });
  return el("span.bar", { "aria-hidden": "true" }, parts);
}
