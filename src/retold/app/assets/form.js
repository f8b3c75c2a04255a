// The form for a new check: the files, the settings, and sending them.

const offered = embedded("state");
const ZONES = {
  documents: ["Documents to check", "The ZIP from Moodle, Canvas or Blackboard, or any files and folders."],
  sources: ["Readings and other sources", "Optional. What they might have copied from, such as last year's work."],
  ignore: ["Text to ignore", "Optional. The assignment's prompt or template."],
};
const AT_ONCE = 4;

const megabytes = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${numbers.format(Math.round(bytes / 1e5) / 10)} MB`);
// Hidden files are passed over in a folder, as `retold check` does.
const isHidden = ({ name }) => name.split("/").some((part) => part.startsWith("."));

// The files in something that was dropped, each under its path from there.
async function dropped(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) }];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const each of batch) if (!each.name.startsWith(".")) found.push(await dropped(each));
  }
  return found.flat();
}

// `items` holds, by name, the files of each file or folder that was added.
function zone(role, changed) {
  const [items, listing] = [new Map(), el("ul.chosen-files", { "aria-live": "polite" })];
  const [title, hint] = ZONES[role];

  function add(files) {
    const tops = new Map();
    for (const each of files.filter((one) => !isHidden(one))) {
      const top = each.name.split("/")[0];
      tops.get(top)?.push(each) ?? tops.set(top, [each]);
    }
    const taken = [...tops.keys()].filter((top) => items.has(top));
    for (const [top, own] of tops) if (!items.has(top)) items.set(top, own);
    update();
    if (taken.length) tell("Already added", `${taken.join(", ")}: this name is in the list already. Remove it first, or rename the new one.`);
  }

  function update() {
    const entry = ([top, files]) => {
      const remove = () => items.delete(top) && update();
      const size = megabytes(total(files, ({ file }) => file.size));
      const about = files[0].name === top ? size : `${counted(files.length, "file")}, ${size}`;
      return el("li", {}, el("bdi.name", {}, top), el("span.note", {}, about), button("Remove", remove, { class: "small", "aria-label": `Remove ${top}` }));
    };
    refill(listing, [...items].map(entry));
    changed();
  }

  function chooser(text, webkitdirectory) {
    const change = () => {
      add([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
      input.value = "";
    };
    const input = el("input", { type: "file", multiple: true, webkitdirectory, hidden: true, change });
    return [button(text, () => input.click()), input];
  }

  async function drop({ dataTransfer }) {
    node.classList.remove("over");
    const read = (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? dropped(entry) : file ? [{ name: file.name, file }] : [];
    };
    await Promise.all([...dataTransfer.items].map(read)).then((all) => add(all.flat()), (error) => tell("Not added", error.message));
  }

  const hover = (over) => () => node.classList.toggle("over", over);
  const node = el(
    `div.zone.${role}-zone`,
    { role: "group", "aria-label": title, dragover: hover(true), dragleave: hover(false), drop },
    el("h3", {}, title),
    note(hint),
    el("p.actions", {}, "Drop here, or", chooser("Choose files", false), chooser("Choose a folder", true)),
    listing,
  );
  const files = () => [...items.values()].flat().map((each) => ({ role, ...each }));
  return { node, items, files, update };
}

// By a check's id, how far its upload has come and how to stop it.
const uploading = new Map();

async function send(settings, files, refresh) {
  const { id } = await request("POST", "checks", settings);
  const state = { stage: "Adding the files", done: 0, total: files.length, stop: new AbortController() };
  uploading.set(id, state);
  refresh();
  const waiting = files.values();
  async function lane() {
    for (const { role, name, file } of waiting) {
      await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Error(`${name} can no longer be read. Remove it, and add it again.`)));
      await request("PUT", `checks/${id}/files/${role}?name=${encodeURIComponent(name)}`, file, state.stop.signal);
      state.done++;
    }
  }
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
    await request("POST", `checks/${id}/start`);
    return id;
  } catch (error) {
    if (state.stop.signal.aborted) return null;
    state.stop.abort();
    await request("DELETE", `checks/${id}/`).catch(() => {});
    throw error;
  } finally {
    uploading.delete(id);
    refresh();
  }
}

function aboutMeaning() {
  if (offered.withoutMeaning) return `${capital(offered.withoutMeaning)}. Then start Retold again.`;
  const download = `The first such check downloads a model of ${offered.megabytesToDownload} MB from Hugging Face. None of your text is sent.`;
  return ["Compares what sentences mean, besides their words, and takes longer. ", offered.megabytesToDownload > 0 && download];
}

// `started` is told the new check's id.
function checkForm(refresh, started) {
  const settings = { as_class: true, folders: false, count_common: false, ocr: false, meaning: false };
  const indexes = new Set(offered.indexes.keys());
  const name = el("input", { type: "text", maxlength: 200, autocomplete: "off" });
  const least = el("input", { type: "number", min: offered.lowestMinWords, value: offered.minWords, required: true });
  const [problem, start] = [el("p.notice", { role: "alert", hidden: true }), el("button.primary", {}, "Check")];
  const suggest = () => (name.placeholder = [...zones[0].items.keys()][0]?.replace(/\.zip$/i, "") ?? "");
  const zones = Object.keys(ZONES).map((role) => zone(role, suggest));
  const option = (key, text, attributes = {}) => checkbox(settings[key], (checked) => (settings[key] = checked), attributes, text);
  const index = (text, number) => checkbox(true, (checked) => indexes[checked ? "add" : "delete"](number), {}, `Compare with the index “${text}”`);

  function obstacle(files) {
    if (!zones[0].items.size) return "Add the documents to check.";
    if (!settings.as_class && !zones[1].items.size && !indexes.size) return "Add sources, or let the documents be compared with each other.";
    if (files.length > offered.mostFiles) return `A check takes at most ${counted(offered.mostFiles, "file")}.`;
    return total(files, ({ file }) => file.size) > offered.mostBytes && `The files of a check may have at most ${megabytes(offered.mostBytes)}.`;
  }

  async function submit(event) {
    event.preventDefault();
    const files = zones.flatMap((each) => each.files());
    [problem.hidden, start.disabled] = [true, true];
    try {
      if (obstacle(files)) throw new Error(obstacle(files));
      const id = await send({ ...settings, name: name.value.trim() || name.placeholder, indexes: [...indexes], min_words: Number(least.value) }, files, refresh);
      if (!id) return;
      name.value = "";
      zones[0].items.clear();
      zones[0].update();
      started(id);
    } catch (error) {
      refill(problem, error.message).hidden = false;
    } finally {
      start.disabled = false;
      if (document.activeElement === document.body) start.focus({ preventScroll: true });
    }
  }

  return el(
    "form.card",
    { submit, novalidate: true },
    el("h1", {}, "New check"),
    note("Your files stay on this computer."),
    el("div.zones", {}, zones.map((each) => each.node)),
    option("as_class", "Compare the documents with each other"),
    offered.indexes.map(index),
    option("meaning", "Find paraphrases and translations too", { disabled: Boolean(offered.withoutMeaning), "aria-describedby": "about-meaning" }),
    el("p.note.about", { id: "about-meaning" }, aboutMeaning()),
    el(
      "details",
      {},
      el("summary", {}, "More settings"),
      option("folders", "Each folder holds one author's files (a platform's download needs no such help)"),
      option("ocr", `Read scanned pages, which is slow${offered.withoutOcr && ` (${offered.withoutOcr})`}`, { disabled: Boolean(offered.withoutOcr) }),
      option("count_common", "Count common text, which much of the class has"),
      el("label.least", {}, "Shortest match: ", least, " words"),
    ),
    problem,
    el("div.finish", {}, el("label.field", {}, "Name of this check", name), start),
  );
}
