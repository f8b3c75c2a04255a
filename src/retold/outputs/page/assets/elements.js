// The findings, and small parts that every view is built from. Strings only ever become text nodes.

const report = JSON.parse(document.getElementById("findings").textContent);
const mutual = report.searched === null;
const COLOURS = 8;

// A passage arrives as its source and the numbers of two parts, which other passages may have too.
for (const doc of report.documents) {
  const whole = ([source, place, sides]) => ({ source, ...report.parts[place], ...report.parts[sides] });
  [doc.listed, doc.alternatives] = [doc.listed.map(whole), doc.alternatives.map(whole)];
  doc.passages = [...doc.listed, ...doc.alternatives];
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

// `tag` may be followed by classes, as in "p.note". A function among the attributes listens to that event.
function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  return filled(node, attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(node, ...children) {
  node.replaceChildren();
  return filled(node, {}, children);
}

const numbers = new Intl.NumberFormat("en");
const counted = (number, noun) => `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const lines = (text) => text.replace(/\r\n?|[\f\v]/g, "\n");

// Never rounded to none or to all.
function percent(part, whole) {
  const tenths = whole && Math.floor((2000 * part + whole) / (2 * whole));
  return `${((part > 0 && part < whole ? Math.min(Math.max(tenths, 1), 999) : tenths) / 10).toFixed(1)}%`;
}

function fileName(file) {
  return el("bdi.name", { title: report.files[file].path }, report.files[file].name);
}

// Documents come first among the files, so a document's place is the same in both lists.
function fileLink(file) {
  return file < report.documents.length ? el("a", { href: `#document-${file + 1}` }, fileName(file)) : fileName(file);
}

// Sources are numbered by how much they match, and keep their number throughout the report.
const sourceNumber = new Map(report.sources.map((file, place) => [file, place + 1]));

// A source keeps its colour too, unless another source of the same document has it.
function colour(file, doc) {
  const usual = (source) => (sourceNumber.get(source) - 1) % COLOURS;
  if (!doc) return `c${usual(file)}`;
  if (!doc.colours) {
    doc.colours = new Map();
    const taken = new Set();
    for (const source of doc.sources) {
      if (taken.size === COLOURS) taken.clear();
      let choice = usual(source);
      while (taken.has(choice)) choice = (choice + 1) % COLOURS;
      taken.add(choice);
      doc.colours.set(source, choice);
    }
  }
  return `c${doc.colours.get(file)}`;
}

function badge(file, doc) {
  return el(`span.badge.${colour(file, doc)}`, { title: report.files[file].path }, String(sourceNumber.get(file)));
}

function card(title, ...children) {
  return el("section.card", {}, el("h2", {}, title), children);
}

function table(headings, rows) {
  const head = el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
}

const row = (...cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell)));

// The first `most` of the items as nodes in `parent`, and a button for the rest if there are more. Printing shows all.
function firstFew(parent, items, most, noun, node) {
  filled(parent, {}, items.slice(0, most).map(node));
  const click = () => {
    filled(parent, {}, items.slice(most).map(node));
    button.remove();
  };
  const button = el("button.more", { type: "button", click }, `Show all ${counted(items.length, noun)}`);
  return items.length > most && button;
}

// The place of the last of the ascending `values` that is at most `value`, or else 0.
function lastAtMost(values, value) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
