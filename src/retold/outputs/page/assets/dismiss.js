// Dismissing a passage, a source or a pair; the list of decisions; and the file that holds them.

const MOST_DECISIONS = 8;

// `ids` is asked for only when the reader confirms. `after` runs once the question has gone.
function askToDismiss({ kind, about, effect, ids, extra, after }) {
  const text = el("textarea", { rows: 3, autofocus: true, dir: "auto" });
  const body = [el("p", {}, el("bdi", {}, about)), note(effect, " You can restore it at any time."), extra, el("label.field", {}, "Note (optional)", text)];
  let done = false;
  const dialog = ask(`Dismiss this ${kind}?`, body, "Dismiss", async () => {
    await decide([{ kind, ids: ids(), about, note: text.value.trim(), date: new Date().toISOString() }]);
    done = true;
  });
  // The button that was pressed is gone, so its place goes to the one that takes the decision back.
  const fallback = () => keyed(`restore ${decisionKey({ kind, ids: ids() })}`)?.focus({ preventScroll: true });
  dialog.addEventListener("close", () => done && (after?.() || fallback()));
}

const overlap = (one, other) => Math.max(0, Math.min(one[1], other[1]) - Math.max(one[0], other[0]));
const mostlyWithin = (inner, outer) => 2 * overlap(inner, outer) > inner[1] - inner[0];

// The same passage as the other document's page shows it.
function mirrored(doc, { source, at }) {
  const isSame = (other) =>
    other.source === doc.file && mostlyWithin(other.at.offsets, at.sourceOffsets) && overlap(other.at.sourceOffsets, at.offsets) > 0;
  return isDocument(source) ? report.documents[source].passages.filter(isSame) : [];
}

function dismissPassage(doc, passage, after) {
  const isSameText = (other) => other !== passage && mostlyWithin(other.at.range, passage.at.range);
  const shown = shownPassages(doc).filter(isSameText);
  let all = true;
  const others = `Also dismiss the ${shown.length === 1 ? "other match" : `${shown.length} other matches`} of these words`;
  askToDismiss({
    kind: "passage",
    about: `“${excerpt(doc.text.slice(...passage.at.range))}” in ${label(doc.file)}`,
    effect: `Its match with ${label(passage.source)} will no longer be shown or counted${isDocument(passage.source) ? ", in either document" : ""}.`,
    extra: shown.length > 0 && checkbox(all, (checked) => (all = checked), {}, others),
    ids: () => [passage, ...(all ? doc.passages.filter(isSameText) : [])].flatMap((each) => [each, ...mirrored(doc, each)]).map(({ id }) => id),
    after,
  });
}

function dismissPair(one, other) {
  const effect = "Nothing that these two share will be shown or counted. Text that another file has too still counts.";
  const ids = () => [one, other].map((file) => report.files[file].id);
  askToDismiss({ kind: "pair", about: `${label(one)} and ${label(other)}`, effect, ids });
}

function dismissSource(file) {
  const effect = "Its matches will not be shown or counted in any document. Text that another source has too still counts.";
  askToDismiss({ kind: "source", about: `${label(file)}, as a source`, effect, ids: () => [report.files[file].id] });
}

const smallButton = (text, name, click) => button(text, click, { class: "small", "aria-label": name, "data-key": name });
const pairButton = (one, other) => smallButton("Dismiss pair", `Dismiss pair: ${label(one)} and ${label(other)}`, () => dismissPair(one, other));
const sourceButton = (file) => smallButton("Dismiss source", `Dismiss source: ${label(file)}`, () => dismissSource(file));

// Those that take something out of this document.
function decisionsOn(doc) {
  return decisions.filter((decision) => {
    if (decision.kind === "passage") return decision.ids.some((id) => passageById(id)?.doc === doc);
    const files = filesOf(decision);
    return decision.kind === "pair" ? files.includes(doc.file) : doc.sources.includes(files[0]);
  });
}

const decisionDay = ({ date }) => (Number.isNaN(Date.parse(date)) ? "" : day(date));
const failing = (title) => (error) => tell(title, error.message);

function decisionList(list, key) {
  const entry = (decision) => {
    const restore = () => decide([], [decision]).catch(failing("Not restored"));
    const attributes = { class: "small", "aria-label": `Restore ${decision.about}`, "data-key": `restore ${decisionKey(decision)}` };
    return el(
      "li",
      {},
      el("p", {}, el("strong", {}, `${capital(decision.kind)}: `), el("bdi", {}, decision.about)),
      decision.note && el("p.remark", { dir: "auto" }, decision.note),
      note(button("Restore", restore, attributes), " ", decisionDay(decision)),
    );
  };
  const lost = el("p.notice", {}, "This browser does not let the report keep decisions. Export them before you leave.");
  return [!canKeep && lost, firstFew(el("ul.decisions"), list.toReversed(), MOST_DECISIONS, "decision", key, entry)];
}

function exportDecisions() {
  download("decisions.json", "application/json", `${JSON.stringify({ ...report.decisionsHeader, decisions }, null, 2)}\n`);
}

function isDecision(each) {
  const count = new Map([["passage", each?.ids?.length], ["source", 1], ["pair", 2]]).get(each?.kind);
  const isText = (value) => typeof value === "string";
  return count > 0 && Array.isArray(each.ids) && each.ids.length === count && [...each.ids, each.about, each.note, each.date].every(isText);
}

async function importDecisions(file) {
  const stored = await file.text().then(JSON.parse).catch(() => null);
  const { kind, format } = report.decisionsHeader;
  if (stored?.kind !== kind || !Array.isArray(stored.decisions)) throw new Error(`${file.name} is not a file of decisions in UTF-8, as “Export decisions” writes it.`);
  if (stored.format !== format) throw new Error(`${file.name} has format ${stored.format}, and this report reads ${format}.`);
  const all = stored.decisions.map((each) => ({ about: "", note: "", date: "", ...each }));
  if (!all.every(isDecision)) throw new Error(`Decision ${1 + all.findIndex((each) => !isDecision(each))} in ${file.name} is damaged.`);
  const wanted = all.filter(applies);
  await decide(wanted);
  const others = all.length - wanted.length;
  tell(`${counted(wanted.length, "decision")} imported`, others ? `${counted(others, "other")} did not apply to the files of this check.` : "The shares follow them.");
}

function decisionsCard() {
  const listing = el("div");
  const change = () => {
    if (chooser.files[0]) importDecisions(chooser.files[0]).catch(failing("Not imported"));
    chooser.value = "";
  };
  const chooser = el("input", { type: "file", accept: ".json", hidden: true, change });
  const exporter = button("Export decisions", exportDecisions);
  const node = foldingCard("Dismissed", listing, el("p.actions", {}, exporter, button("Import", () => chooser.click()), chooser));
  function update() {
    exporter.disabled = !decisions.length;
    refill(listing, decisions.length ? decisionList(decisions, "decisions") : note("Nothing yet. Dismiss a passage, a source or a pair that is in order, and the shares follow."));
  }
  return { node, update };
}
