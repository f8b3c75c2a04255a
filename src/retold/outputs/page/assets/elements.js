// Small parts that the report and the app's first page are built from. Strings only ever become text nodes.

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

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
  if (classes.length) node.classList.add(...classes);
  return filled(node, attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const keyed = (key, within = document) => within.querySelector(`[data-key="${CSS.escape(key)}"]`);

// What had the focus, or was unfolded, is found again by its `data-key`. Failing that, its card takes the focus.
function refill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  const unfolded = [...node.querySelectorAll("details[open][data-key]")];
  node.replaceChildren();
  filled(node, {}, children);
  for (const details of unfolded) keyed(details.dataset.key, node)?.setAttribute("open", "");
  if (focused && focused !== document.activeElement) {
    const same = focused.isConnected ? focused : focused.dataset.key && keyed(focused.dataset.key, node);
    (same || filled(node.closest(".card") ?? node, { tabindex: -1 }, [])).focus({ preventScroll: true });
  }
  return node;
}

const numbers = new Intl.NumberFormat("en");
const counted = (number, noun) => `${numbers.format(number)} ${noun}${number === 1 ? "" : "s"}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const lines = (text) => text.replace(/\r\n?|[\f\v]/g, "\n");
const total = (items, amount) => items.reduce((sum, item) => sum + amount(item), 0);
const day = (date) => new Date(date).toLocaleDateString("en-GB", { dateStyle: "long" });

// Never rounded to none or to all.
function tenths(part, whole) {
  const rounded = whole && Math.floor((2000 * part + whole) / (2 * whole));
  return part > 0 && part < whole ? Math.min(Math.max(rounded, 1), 999) : rounded;
}

const percent = (part, whole) => `${(tenths(part, whole) / 10).toFixed(1)}%`;

const button = (label, click, attributes = {}) => el("button", { type: "button", click, ...attributes }, label);
const card = (title, ...children) => el("section.card", {}, el("h2", {}, title), children);
const note = (...children) => el("p.note", {}, children);
const row = (...cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell)));

function table(headings, rows) {
  const cells = headings.map((heading) => (heading.tagName === "TH" ? heading : el("th", { scope: "col" }, heading)));
  return el("table", {}, el("thead", {}, el("tr", {}, cells)), el("tbody", {}, rows));
}

function checkbox(checked, change, attributes, ...label) {
  const box = el("input", { type: "checkbox", checked, change: () => change(box.checked), ...attributes });
  return el("label.tick", {}, box, label);
}

// A question in front of the page. It stays, with the reason, if `act` fails.
function ask(title, body, verb, act) {
  const problem = el("p.notice", { role: "alert", hidden: true });
  async function submit(event) {
    event.preventDefault();
    try {
      await act();
      dialog.close();
    } catch (error) {
      refill(problem, error.message).hidden = false;
    }
  }
  const buttons = [act && button("Cancel", () => dialog.close()), act ? el("button.primary", {}, verb) : button(verb, () => dialog.close())];
  const form = el("form", { submit }, el("h2", { id: "question" }, title), body, problem, el("p.actions", {}, buttons));
  const dialog = el("dialog", { "aria-labelledby": "question", close: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const tell = (title, message) => ask(title, el("p", {}, message), "Close");

// To `retold serve`. A failure is thrown in words for the reader.
async function request(method, address, body, signal) {
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address, { method, body: sent, signal }).catch(() => {
    throw new Error("Retold does not answer. If it was stopped, run “retold serve” again and open the new address.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : response.json();
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
