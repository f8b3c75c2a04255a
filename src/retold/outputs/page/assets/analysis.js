// The whole check under the decisions and filters in force: each document's share and sources, pairs and groups.

const WORDING_WEIGHTS = { verbatim: 1, light: 0.8, heavy: 0.6, paraphrased: 0.5, translated: 0.5 };

// What one source has of a document. Its `strength` is its counted words, weighted by how sure and how close they are.
function sideOf(doc, source, passages) {
  const totalsOf = () => layerTotals(layered(doc.allWords, passages, wordRange));
  const totals = passages.length === 1 ? (passages[0].at.totals ??= totalsOf()) : totalsOf();
  const side = { source, passages, words: 0, counted: 0, usual: 0, strength: 0 };
  for (let layer = 0; layer < LAYERS.length; layer++) {
    side.words += totals[layer];
    if (filters.kinds.has(LAYERS[layer])) side.counted += totals[layer];
    if (!report.discounted.includes(LAYERS[layer])) side.usual += totals[layer];
  }
  const weight = total(passages, ({ at }) => at.words * at.score * WORDING_WEIGHTS[at.wording]);
  side.strength = (side.counted * weight) / (total(passages, ({ at }) => at.words) || 1);
  return side;
}

function documentState(doc) {
  const [sums, bySource, sides] = [tally(doc), new Map(), new Map()];
  for (const passage of sums.passages) bySource.get(passage.source)?.push(passage) ?? bySource.set(passage.source, [passage]);
  for (const [source, passages] of bySource) sides.set(source, sideOf(doc, source, passages));
  const counting = [...sides.values()].filter((side) => side.counted).sort((a, b) => b.strength - a.strength);
  return { doc, sums, sides, counting, strength: counting[0]?.strength ?? 0, tenths: tenths(sums.share, doc.words), group: null };
}

// Two documents are a pair while each still has a passage from the other, and some of it counts.
// Those that the check did not list become one only if a filter makes more of their text count.
function pairsOf(states) {
  const pairs = [];
  for (const { doc, sides } of states) {
    for (const ours of sides.values()) {
      if (!isDocument(ours.source)) continue;
      const other = states[ours.source];
      const theirs = other.sides.get(doc.file);
      if (theirs ? ours.source < doc.file : sourceNumber(doc.file, other.doc)) continue;
      const both = [ours, theirs ?? ours];
      const link = links.get(pairKey(doc.file, ours.source));
      if (!both.some((side) => side.counted > (link ? 0 : side.usual))) continue;
      const least = (name) => Math.min(both[0][name], both[1][name]);
      const sure = total(ours.passages, ({ at }) => at.words * at.sure);
      const joins = Math.min(least("counted"), sure) >= Math.min(report.groupWords, doc.words / 2, other.doc.words / 2);
      const words = Math.min(least("words"), link ? report.parts[link[2]].words : Infinity);
      pairs.push({ first: doc.file, second: ours.source, words, strength: both[0].strength + both[1].strength, joins });
    }
  }
  return pairs.sort((a, b) => b.strength - a.strength);
}

// The largest first, and numbered as in the other outputs.
function groupsOf(states, pairs) {
  const parents = states.map((_, file) => file);
  const root = (file) => {
    while (parents[file] !== file) file = parents[file] = parents[parents[file]];
    return file;
  };
  const joining = report.eachOther ? pairs.filter((pair) => pair.joins) : [];
  for (const pair of joining) parents[root(pair.first)] = root(pair.second);
  const [groups, loose] = [new Map(), []];
  for (const { first } of joining) {
    if (!groups.has(root(first))) groups.set(root(first), { members: [], pairs: [] });
  }
  for (const state of states) (state.group = groups.get(root(state.doc.file)) ?? null)?.members.push(state);
  for (const pair of pairs) (root(pair.first) === root(pair.second) ? states[pair.first].group.pairs : loose).push(pair);
  const firstPath = (group) => group.members.map(({ doc }) => report.files[doc.file].path).sort()[0];
  const ordered = [...groups.values()].sort((a, b) => b.members.length - a.members.length || (firstPath(a) < firstPath(b) ? -1 : 1));
  ordered.forEach((group, before) => Object.assign(group, { number: before + 1, members: group.members.sort(byShare) }));
  return { groups: ordered, loose };
}

const names = new Intl.Collator("en", { numeric: true });
const byName = (a, b) => names.compare(label(a.doc.file), label(b.doc.file));
const byStrength = (a, b) => b.strength - a.strength || b.doc.disguises.length - a.doc.disguises.length || b.doc.warnings.length - a.doc.warnings.length;
const byShare = (a, b) => b.tenths - a.tenths || byStrength(a, b) || byName(a, b);
const ORDERS = {
  name: byName,
  share: byShare,
  words: (a, b) => b.sums.share - a.sums.share || byShare(a, b),
  evidence: (a, b) => byStrength(a, b) || byShare(a, b),
};

let analysed = null;
document.addEventListener("review", () => (analysed = null));

function analysis() {
  if (!analysed) {
    const states = report.documents.map(documentState);
    analysed = { states, ...groupsOf(states, pairsOf(states)) };
  }
  return analysed;
}

const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The documents that the search finds, by author, file or given source, in the reader's order.
function listedStates() {
  const wanted = searchable(place.search.trim());
  const has = (file) => [label(file), report.files[file].name].some((name) => searchable(name).includes(wanted));
  const found = ({ doc, sides }) => !wanted || has(doc.file) || [...sides.keys()].some((file) => !isDocument(file) && has(file));
  const states = analysis().states.filter(found).sort(ORDERS[place.sort]);
  return place.reversed ? states.reverse() : states;
}
