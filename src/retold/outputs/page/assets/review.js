// What the reader has done, and where it is kept: decisions, filters, and the place in each view.
// Every change is announced with a "review" event.

// A word under several marks counts under the last of these.
const LAYERS = ["unmarked", ...report.layers];
const OWN = app?.id ?? report.id;
const DECISIONS_PREFIX = "retold decisions ";

// A browser may refuse storage, or have no room left. `area` is "localStorage" or "sessionStorage".
function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

function keep(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const place = { views: {}, unfolded: [], sort: "share", reversed: false, search: "", ...recall("sessionStorage", `retold place ${OWN}`) };
const keepPlace = () => keep("sessionStorage", `retold place ${OWN}`, place);

// The first `most` of the items, and a button for the rest. `key` remembers that the reader asked for them.
function firstFew(parent, items, most, noun, key, node) {
  const all = place.unfolded.includes(key) || items.length <= most;
  filled(parent, {}, (all ? items : items.slice(0, most)).map(node));
  const click = () => {
    const last = parent.lastElementChild;
    filled(parent, {}, items.slice(most).map((item, step) => node(item, most + step)));
    const next = last.nextElementSibling;
    if (more === document.activeElement) (next.querySelector("a, input, button") ?? next).focus({ preventScroll: true });
    more.remove();
    place.unfolded.push(key);
  };
  const more = el("button.more", { type: "button", click }, `Show all ${counted(items.length, noun)}`);
  return [parent, !all && more];
}

const defaults = () => ({
  without: new Set(),
  wordings: new Set(Object.keys(report.wordings)),
  kinds: new Set(LAYERS.filter((kind) => !report.discounted.includes(kind))),
  least: 0,
});
const filters = defaults();

function recallFilters() {
  const kept = recall("localStorage", `retold filters ${OWN}`);
  if (!kept) return;
  const without = kept.without.map((id) => fileById.get(id)).filter((file) => file !== undefined);
  // What an earlier report on these documents did not offer, the reader has not chosen to hide.
  const offered = kept.offered ?? ["verbatim", "light", "heavy"];
  const wordings = Object.keys(report.wordings).filter((each) => kept.wordings.includes(each) || !offered.includes(each));
  Object.assign(filters, { without: new Set(without), wordings: new Set(wordings), kinds: new Set(kept.kinds), least: kept.least });
}

function filtersChanged() {
  const without = [...filters.without].map((file) => report.files[file].id);
  keep("localStorage", `retold filters ${OWN}`, { without, offered: Object.keys(report.wordings), wordings: [...filters.wordings], kinds: [...filters.kinds], least: filters.least });
  announce();
}

function filtered(rules = filters) {
  const usual = defaults();
  const differs = (name) => usual[name].size !== rules[name].size || [...usual[name]].some((each) => !rules[name].has(each));
  return rules.least > 0 || ["without", "wordings", "kinds"].some(differs);
}

const announce = () => document.dispatchEvent(new Event("review"));

// `dismissed` holds the ids of passages, the numbers of sources and the keys of pairs.
let [decisions, dismissed, canKeep] = [[], null, true];
let passageIndex = null;

// A passage and its document, by the passage's id.
function passageById(id) {
  passageIndex ??= new Map(report.documents.flatMap((doc) => doc.passages.map((passage) => [passage.id, { doc, passage }])));
  return passageIndex.get(id);
}

const decisionKey = ({ kind, ids }) => (kind === "pair" ? [...ids].sort().join(" ") : ids[0]);
const applies = ({ kind, ids }) => (kind === "passage" ? ids.some(passageById) : ids.every((id) => fileById.has(id)));
const filesOf = (decision) => decision.ids.map((id) => fileById.get(id));

function hold(list) {
  decisions = list.filter(applies);
  const of = (kind) => decisions.filter((each) => each.kind === kind);
  dismissed = {
    passages: new Set(of("passage").flatMap((each) => each.ids)),
    sources: new Set(of("source").flatMap(filesOf)),
    pairs: new Set(of("pair").map((each) => pairKey(...filesOf(each)))),
  };
}

function merged(old, add, remove = []) {
  const replaced = new Set([...add, ...remove].map(decisionKey));
  return [...old.filter((each) => !replaced.has(decisionKey(each))), ...add];
}

const documentIds = report.documents.map((doc) => report.files[doc.file].id);
const signature = (decision) => `${decisionKey(decision)} ${decision.date}`;

// The browser's entry for these documents, or else the latest for a check with over half of the same ones.
function keptEntry() {
  const own = recall("localStorage", DECISIONS_PREFIX + OWN);
  if (own) return own;
  const ours = new Set(documentIds);
  const isAlike = (entry) => 2 * entry.documents.filter((id) => ours.has(id)).length > Math.min(ours.size, entry.documents.length);
  try {
    const entries = Object.keys(localStorage).filter((key) => key.startsWith(DECISIONS_PREFIX)).map((key) => recall("localStorage", key));
    return entries.filter(isAlike).sort((a, b) => b.changed - a.changed)[0];
  } catch {
    return undefined;
  }
}

// A decision that came in the file joins those in the browser, unless the reader has seen it and taken it back.
async function keptDecisions() {
  const stored = keptEntry() ?? { decisions: [], seen: [] };
  const entry = await unsealed(stored).catch(() => stored);
  return merged(entry.decisions, givenDecisions.filter((each) => !entry.seen.includes(signature(each))));
}

async function keepDecisions(add, remove) {
  const list = merged(canKeep ? await keptDecisions() : decisions, add, remove);
  const seen = [...new Set([...(keptEntry()?.seen ?? []), ...givenDecisions.map(signature)])];
  // A page that came over plain HTTP may not encrypt.
  const entry = crypto.subtle && (await sealed({ documents: documentIds, decisions: list, seen, changed: Date.now() }));
  canKeep = Boolean(entry) && keep("localStorage", DECISIONS_PREFIX + OWN, entry);
  return list;
}

// Changes take effect in the order in which they were asked for.
let lastChange = Promise.resolve();
function inTurn(listed) {
  const done = lastChange.then(listed).then(hold).then(announce);
  lastChange = done.catch(() => {});
  return done;
}

// Both ways start from what is stored, so that two windows lose none of each other's decisions.
const decide = (add, remove = []) => inTurn(() => (app ? request("POST", "decisions", { add, remove }) : keepDecisions(add, remove)));

addEventListener("storage", ({ key }) => app || key !== DECISIONS_PREFIX + OWN || inTurn(keptDecisions));

recallFilters();
hold(app ? givenDecisions : await keptDecisions());
