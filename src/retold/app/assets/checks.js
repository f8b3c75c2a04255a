// The app's first page: the checks that are under way, the form, and the earlier checks.

const UNDER_WAY = ["uploading", "waiting", "running"];
const STAGES = { "Downloading the model": "Downloading the model, in MB", Unpacking: "Unpacking", Reading: "Reading the files", Indexing: "Reading the sources", Searching: "Searching for matches", Counting: "Counting", Comparing: "Weighing the wording of each pair" };
const OUTCOMES = {
  failed: "Failed: ",
  cancelled: "Cancelled. Its files were removed.",
  interrupted: "Retold was stopped before this check had finished.",
};
const [BUSY_MILLISECONDS, IDLE_MILLISECONDS] = [400, 4000];

const [active, earlier, offline] = [el("ul.checks"), el("div"), el("p.notice", { role: "alert", hidden: true })];
const activeCard = filled(card("Under way", active), { hidden: true, tabindex: -1 }, []);
const spoken = el("p.unseen", { role: "status" });
// `rows` has the checks under way by id, so that their buttons stay put while the progress moves.
const rows = new Map();
let [shown, timer, awaited] = ["", null, null];

const act = (method, address) => request(method, address).catch((error) => tell("That did not work", error.message)).then(refresh);

function activeRow({ id, name }) {
  const [stage, meter] = [el("p.note"), el("progress", { "aria-label": `Progress of ${name}` })];
  const cancel = () => {
    uploading.get(id)?.stop.abort();
    act("POST", `checks/${id}/cancel`);
  };
  const node = el("li", {}, el("div", {}, el("strong", {}, el("bdi.name", {}, name)), stage, meter), button("Cancel", cancel, { "aria-label": `Cancel ${name}` }));
  function update({ status, progress }) {
    const idle = { uploading: "Adding the files, from another window", waiting: "Waiting for the check before it", running: "Starting" }[status];
    const { stage: step = idle, done, total: all } = uploading.get(id) ?? progress ?? {};
    stage.textContent = `${STAGES[step] ?? step}${all ? `: ${numbers.format(done)} of ${numbers.format(all)}` : "…"}`;
    if (all) Object.assign(meter, { max: all, value: done });
    else meter.removeAttribute("value");
  }
  return { node, update };
}

function earlierRow({ id, name, created, status, message, decisions }) {
  const title = el("bdi.name", {}, name);
  const warning = el("p", {}, "Its texts, its report and your notes are removed from this computer. This cannot be undone. Your own files, and any that you saved, are not touched.");
  const remove = () => ask(`Delete “${name}” for good?`, warning, "Delete", () => request("DELETE", `checks/${id}/`).then(refresh));
  const when = new Date(created).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  const outcome = status === "done" ? message + (decisions ? `; ${counted(decisions, "dismissal")}` : "") : OUTCOMES[status] + message;
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("strong", {}, status === "done" ? el("a", { href: `checks/${id}/`, "data-key": `open ${id}` }, title) : title),
      el("span.note", {}, ` ${when}`),
      el(["failed", "interrupted"].includes(status) ? "p.notice" : "p.note", {}, outcome),
    ),
    status === "interrupted" && button("Start again", () => act("POST", `checks/${id}/start`), { "data-key": `again ${id}` }),
    button("Delete", remove, { "aria-label": `Delete ${name}`, "data-key": `delete ${id}` }),
  );
}

function show(checks) {
  const [busy, ended] = [true, false].map((wanted) => checks.filter(({ status }) => UNDER_WAY.includes(status) === wanted));
  if (shown !== (shown = JSON.stringify(ended))) refill(earlier, ended.length ? el("ul.checks", {}, ended.map(earlierRow)) : note("None yet."));
  for (const [id, { node }] of rows) {
    if (busy.some((each) => each.id === id)) continue;
    const check = ended.find((each) => each.id === id);
    const focused = activeCard.contains(document.activeElement);
    node.remove();
    rows.delete(id);
    if (check) spoken.textContent = `${check.name}: ${check.status}`;
    if (focused) (keyed(`open ${id}`) ?? keyed(`delete ${id}`))?.focus();
  }
  for (const check of busy.toReversed()) {
    if (!rows.has(check.id)) active.append(rows.set(check.id, activeRow(check)).get(check.id).node);
    rows.get(check.id).update(check);
  }
  const appears = activeCard.hidden && busy.length > 0;
  activeCard.hidden = !busy.length;
  if (appears && uploading.size) activeCard.focus();
  if (ended.some(({ id, status }) => id === awaited && status === "done")) location.assign(`checks/${awaited}/`);
  if (ended.some(({ id }) => id === awaited)) awaited = null;
  return busy.length > 0;
}

async function refresh() {
  let busy = false;
  try {
    busy = show(await request("GET", "checks"));
    offline.hidden = true;
  } catch (error) {
    if (offline.hidden) refill(offline, error.message).hidden = false;
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, busy ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
}

// The report opens by itself when it is ready, unless the user has begun on another check.
const form = checkForm(refresh, (id) => (awaited = id));
for (const event of ["input", "drop"]) form.addEventListener(event, () => (awaited = null));
// A file that misses its zone would otherwise replace the page.
for (const event of ["dragover", "drop"]) addEventListener(event, (each) => each.preventDefault());
addEventListener("beforeunload", (event) => uploading.size && event.preventDefault());

const kept = card("Earlier checks", earlier, el("p.note.caution", {}, "Kept until you delete them, in ", el("bdi.name", {}, offered.folder)));
document.getElementById("page").append(el("nav", {}, el("span.brand", {}, "Retold")), el("main.layout", {}, offline, activeCard, form, kept, spoken));
refresh();
