// What the decisions and the filters let through, and how many words that comes to.
// checking/recount.py counts in the same way. `rules` are the filters to use.

const isDismissedFile = (doc, source) => dismissed.sources.has(source) || dismissed.pairs.has(pairKey(doc.file, source));

function allowed(doc, passage, rules) {
  const { source, id, at } = passage;
  if (dismissed.passages.has(id) || isDismissedFile(doc, source)) return false;
  return !rules.without.has(source) && rules.wordings.has(at.wording) && at.words >= rules.least;
}

const wordRange = (span) => span.wordRange;
// Nothing stands in for a passage that was itself dismissed.
const countable = (doc) => doc.listed.filter((passage) => !dismissed.passages.has(passage.id));

// The passages to show, in order. Where a listed passage is taken away, another source's may stand in.
function shownPassages(doc, rules = filters) {
  const passages = doc.listed.filter((passage) => allowed(doc, passage, rules));
  if (passages.length === doc.listed.length || !doc.alternatives.length) return passages;
  const lost = covered(doc.allWords, countable(doc), wordRange);
  const restore = (passage) => passage.at.runs.forEach((run) => lost.fill(0, ...run.wordRange));
  passages.forEach(restore);
  for (const other of doc.alternatives.filter((passage) => allowed(doc, passage, rules))) {
    if (!other.at.runs.some((run) => lost.subarray(...run.wordRange).includes(1))) continue;
    passages.push(other);
    restore(other);
  }
  return passages.sort((a, b) => a.at.range[0] - b.at.range[0]);
}

// For each of `size` places, 1 if it is matched in one of the passages. `range` gives a span's places.
function covered(size, passages, range) {
  const places = new Uint8Array(size);
  for (const passage of passages) for (const run of passage.at.runs) places.fill(1, ...range(run));
  return places;
}

// For each place, 0 if the passages do not match it, and else 1 + its layer.
function layered(size, passages, range) {
  const places = covered(size, passages, range);
  const marks = passages.flatMap((passage) => passage.at.marks);
  LAYERS.forEach((kind, layer) => {
    for (const mark of marks) if (mark.kind === kind) places.fill(layer + 1, ...range(mark));
  });
  return places;
}

// A stand-in counts only where a listed passage does, so that leaving out a source never raises a share.
function countedLayers(doc, size, passages, range) {
  const places = layered(size, passages, range);
  if (doc.alternatives.length) covered(size, countable(doc), range).forEach((listed, at) => (places[at] *= listed));
  return places;
}

function layerTotals(places) {
  const totals = new Array(LAYERS.length + 1).fill(0);
  for (let word = 0; word < places.length; word++) totals[places[word]]++;
  return totals.slice(1);
}

// Each word is counted once, however many of the passages hold it.
function tally(doc, rules = filters, passages = shownPassages(doc, rules)) {
  const totals = layerTotals(passages.length ? countedLayers(doc, doc.allWords, passages, wordRange) : []);
  const result = { passages, kinds: {}, share: 0, apart: 0 };
  LAYERS.forEach((kind, layer) => {
    result.kinds[kind] = totals[layer];
    result[rules.kinds.has(kind) ? "share" : "apart"] += totals[layer];
  });
  return result;
}

// The matched words outside the reference list, in the four groups of `report.credits`.
const CREDIT_KINDS = { neither: ["unmarked", "boilerplate"], cited: ["cited"], quoted: ["quoted"], both: ["quotation"] };
const creditWords = (sums, credit) => total(CREDIT_KINDS[credit], (kind) => sums.kinds[kind]);

// Solid for the words that count, hatched for those that are set apart.
function bar(doc, sums) {
  const parts = ["share", "apart"].map((name) => {
    const part = el(`span.${name}-part`);
    part.style.width = `${(100 * sums[name]) / (doc.words || 1)}%`;
    return part;
  });
  return el("span.bar", { "aria-hidden": "true" }, parts);
}
