// Documents that share much text: who is in each group, who shares with whom, and where the text may come from.

const [MOST_GROUPS, MOST_PAIRS, MOST_MEMBERS] = [5, 3, 16];
const [MOST_LABELS, MOST_LINES] = [20, 400];
const NEARLY_ALL = 0.85;

// For one member: its words that others of the group have, those that most of them have, and what each has.
function heldInGroup({ doc, sides }, group) {
  const by = new Map();
  const steps = new Int32Array(doc.allWords + 1);
  for (const { doc: other } of group.members) {
    const side = sides.get(other.file);
    if (!side) continue;
    by.set(other.file, side.words);
    for (const { wordRange } of side.passages.flatMap(({ at }) => at.runs)) {
      steps[wordRange[0]]++;
      steps[wordRange[1]]--;
    }
  }
  let [depth, shared, widely] = [0, 0, 0];
  for (const step of steps) {
    depth += step;
    if (depth > 0) shared++;
    if (depth >= Math.max(2, (group.members.length - 1) / 2)) widely++;
  }
  return { file: doc.file, shared, widely, by };
}

// A group's text is in no given source, or it would be put down to that.
// If it came from a member, that member has nearly all that the others share. If it came from outside,
// each took a part, so that they overlap and none has it all.
function origin(group) {
  const { members, pairs } = group;
  if (members.length < 3) return null;
  const judged = pairs.slice(0, MOST_LINES).map(({ first, second }) => linkOf(first, second));
  if (2 * judged.filter((link) => link?.commonSource).length > judged.length) {
    return "They probably all drew on one outside text: their wording looks like separate versions of it, with none made from another.";
  }
  const held = members.map((each) => heldInGroup(each, group));
  const hasAll = ({ file }) => {
    const others = held.filter((each) => each.file !== file);
    return total(others, (each) => each.by.get(file) ?? 0) >= NEARLY_ALL * total(others, (each) => each.shared);
  };
  const holders = held.filter(hasAll);
  if (holders.length === 1) return [fileName(holders[0].file), " has nearly all the text that the others share, and may have given it or gathered it."];
  if (!held.every((each) => each.widely >= report.groupWords / 2)) return null;
  if (!holders.length) return "They probably all drew on one outside text: their passages overlap, and none of them has all that the others share.";
  return "They probably all drew on one text: an outside one that was not checked, or one of theirs that was passed round. The same passages are in all of them.";
}

// The members on a circle, in an order that keeps those who share near each other. A thicker line is more words.
function groupPicture({ number, members, pairs }) {
  const order = [...new Set(pairs.flatMap(({ first, second }) => [first, second]))];
  const named = order.length <= MOST_LABELS;
  const radius = order.length === 2 ? 45 : order.length <= 6 ? 52 : 85;
  const height = order.length === 2 ? 20 : radius + 24;
  const spots = new Map(
    order.map((file, step) => {
      const angle = 2 * Math.PI * (step / order.length) + (order.length === 2 ? Math.PI : order.length % 2 ? -Math.PI / 2 : Math.PI / order.length - Math.PI / 2);
      return [file, [radius * Math.cos(angle), radius * Math.sin(angle)]];
    }),
  );
  const drawn = pairs.slice(0, MOST_LINES);
  const most = Math.max(...drawn.map((pair) => pair.words));
  const line = ({ first, second, words }) => {
    const [[x1, y1], [x2, y2]] = [spots.get(first), spots.get(second)];
    const width = 0.7 + ((order.length > 6 ? 1.8 : 5) * words) / most;
    return svg("line", { x1, y1, x2, y2, "stroke-width": width }, svg("title", {}, `${label(first)} and ${label(second)}: ${counted(words, "word")}`));
  };
  const spot = ([file, [x, y]]) => {
    const top = Math.abs(x) < 1;
    const where = top ? { x, y: y - 11, "text-anchor": "middle" } : { x: x + 10 * Math.sign(x), y: y * 1.1 + 4, "text-anchor": x < 0 ? "end" : "start" };
    const circle = svg("circle", { cx: x, cy: y, r: named ? 6 : 2.5 });
    return svg("a", { href: address(file), tabindex: -1 }, svg("title", {}, label(file)), circle, named && svg("text", where, excerpt(label(file), radius > 60 ? 13 : 18)));
  };
  const description = `Who shares with whom in group ${number}: ${counted(pairs.length, "pair")} among ${members.length} documents`;
  const picture = svg("svg", { viewBox: `-185 ${-height} 370 ${2 * height}`, role: "img", "aria-label": description }, drawn.map(line), [...spots].map(spot));
  const some = drawn.length < pairs.length ? ` Only the ${drawn.length} strongest are drawn.` : "";
  return el("figure", {}, picture, el("figcaption.note", {}, `A line joins two who share text: the thicker, the more.${some}`));
}

function pairRow({ first, second, words }) {
  const link = linkOf(first, second);
  const names = el("a", { href: address(first, second), "data-key": `pair ${first} ${second}` }, fileName(first), " and ", fileName(second));
  return row(names, counted(words, "word"), link && [verdict(link), foldedReasons(link)], pairButton(first, second));
}

function pairTable(pairs, title, key) {
  const listing = table([title, "Shared", QUESTION, el("span.unseen", {}, "Decision")], []);
  listing.classList.add("pairs");
  return [listing, firstFew(listing.tBodies[0], pairs, MOST_PAIRS, "pair", key, pairRow)[1]];
}

function groupPart(group) {
  const key = `group ${Math.min(...group.members.map(({ doc }) => doc.file))}`;
  const member = ({ doc, sums }) => el("li", {}, fileLink(doc.file, "member"), el("span.note", {}, ` ${percent(sums.share, doc.words)}`), partlyRead(doc));
  const source = origin(group);
  return el(
    "div.group",
    {},
    el("h3", {}, `Group ${group.number}: ${counted(group.members.length, "document")}`),
    source && el("p.origin", {}, source),
    el("div.who", {}, el("div", {}, firstFew(el("ul.members"), group.members, MOST_MEMBERS, "member", `${key} members`, member)), groupPicture(group)),
    pairTable(group.pairs, group.pairs.length > 1 ? "Strongest pairs" : "Pair", `${key} pairs`),
  );
}

function groupParts({ groups, loose }) {
  if (!groups.length && !loose.length) return note("No two documents share text that counts.");
  return [
    note("A group shares much text, directly or through one another; a sentence makes only a pair. Both sides of a pair get a share, whoever wrote first."),
    firstFew(el("div"), groups, MOST_GROUPS, "group", "groups", groupPart),
    loose.length > 0 && el("div.group", {}, el("h3", {}, groups.length ? "Other pairs" : "Pairs"), pairTable(loose, "Pair", "loose pairs")),
  ];
}
