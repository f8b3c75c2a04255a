// One author's evidence, to save or to print. It is built only from what the reviewer left in, and the saved
// file is that markup alone, with no script and no data.

const LEFT_OUT_NAME = "[name left out]";

// The files and the notes that the reviewer has unticked for this author.
function evidenceChoices(doc) {
  return ((place.evidence ??= {})[sameAuthor(doc)[0].file] ??= { files: [], notes: [] });
}

const namedFiles = (docs, rules) => new Set(docs.flatMap((doc) => shownPassages(doc, rules).map((passage) => passage.source)));
const decisionsOnAll = (docs) => [...new Set(docs.flatMap(decisionsOn))];

// A file's author and name, and the words of whichever of them may name a person.
function namesOf({ author, name }, isPersonal) {
  const file = name.split(/[/\\]/).at(-1);
  const parts = isPersonal ? (author || name.replace(/\.[^.]*$/, "")).split(/[^\p{L}\p{M}]+/u).filter((part) => part.length > 1) : [];
  const plain = (names) => names.filter(Boolean).map((each) => each.normalize().toLowerCase());
  return { whole: plain([author, name, file]), parts: plain(parts) };
}

// A function that takes the names of all but the `included` files out of a note. In a large class, many ordinary
// words are part of someone's name, so a word in lower case is taken out only for those whom `docs` match.
function redactor(docs, included) {
  const matched = new Set(docs.flatMap((doc) => doc.sources));
  const files = report.files.map((each, file) => ({ ...namesOf(each, isDocument(file)), file }));
  const all = [...files, ...report.notChecked.map(({ author, path }) => namesOf({ author, name: path }, Boolean(author)))];
  const kept = new Set(files.filter(({ file }) => included.has(file)).flatMap(({ whole, parts }) => [...whole, ...parts]));
  const always = new Set(all.flatMap(({ whole, parts, file }) => (matched.has(file) ? [...whole, ...parts] : whole)));
  const hidden = [...new Set([...always, ...all.flatMap(({ parts }) => parts)])].filter((name) => !kept.has(name)).sort((a, b) => b.length - a.length);
  const escaped = hidden.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const letter = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]";
  const pattern = new RegExp(`(?<!${letter})(?:${escaped.join("|")})(?!${letter})`, "giu");
  const replacement = (found) => (/^\p{Ll}+$/u.test(found) && !always.has(found) ? found : LEFT_OUT_NAME);
  return (text) => (hidden.length ? text.normalize().replace(pattern, replacement) : text);
}

// A decision's own description may name anyone, so it is made anew.
function evidenceNote(decision, docs, included, redact) {
  let what = decision.kind === "source" ? "A source" : "All matches with one file";
  if (decision.kind === "passage") {
    const { doc, passage } = decision.ids.map(passageById).find((each) => docs.includes(each?.doc));
    what = `The passage “${excerpt(doc.text.slice(...passage.at.range))}”`;
  } else {
    const other = filesOf(decision).find((file) => !docs.includes(report.documents[file]));
    if (included.has(other)) what = `Matches with ${label(other)}`;
  }
  const when = decisionDay(decision);
  return el("li", {}, el("p", {}, el("bdi", {}, what), `: dismissed${when && ` on ${when}`}.`), decision.note && el("p.remark", { dir: "auto" }, redact(decision.note)));
}

function evidenceKey(hasMeaning) {
  const entry = (sample, meaning) => [el("dt", {}, sample), el("dd", {}, meaning)];
  const underlined = ([wording, text]) => [el(`span.sample.${wording}`, {}, text), " "];
  return el(
    "dl.legend",
    {},
    entry([el("span.badge.c0", {}, "1"), el("span.match.c0.plain", {}, "colour")], "Text that matches the file with this number. Text without colour matches nothing shown here."),
    entry(Object.entries(report.wordings).map(underlined), "How close the wording is."),
    entry(el("span.sample.apart", {}, "hatching"), "Not counted in the share. A label says why, or how the words are credited."),
    entry(el("mark", {}, "marked words"), "In passages side by side, the words that differ."),
    hasMeaning && entry("paraphrased, translated", `${report.byMeaning} Bold words are in both sentences.`),
  );
}

function documentEvidence(whole, rules, included) {
  const sums = tally(whole, rules);
  const used = new Set(sums.passages.map((passage) => passage.source));
  const doc = { ...whole, plot: null, passages: sums.passages, sources: whole.sources.filter((file) => used.has(file)) };
  const text = textView(doc);
  text.paint(sums.passages);
  const from = (source) => sums.passages.filter((passage) => passage.source === source);
  const entry = (source) => el("li", {}, badge(source, doc), fileName(source), el("span.note", {}, ` ${sourceFigures(doc, tally(whole, rules, from(source)))}`));
  const beside = (passage) => el("div.printed", {}, note(describe(passage, (file) => included.has(file))), sideBySide(doc, passage, fileName));
  const compared = (source) =>
    card(["Beside ", badge(source, doc), fileName(source)], direction(doc, source, (link) => link.original !== null && reasons(link)), from(source).map(beside));
  return [
    card(
      el("bdi.name", {}, report.files[doc.file].name),
      el("div.headline", {}, headline(doc, sums, rules)),
      doc.disguises.length > 0 && disguiseNotice(doc),
      doc.sources.length > 0 && el("ul.named", {}, doc.sources.map(entry)),
    ),
    card("Text", text.node),
    doc.sources.map(compared),
  ];
}

function evidence(docs, choices) {
  const rules = { ...filters, without: new Set([...filters.without, ...choices.files]) };
  const included = new Set([...docs.map((doc) => doc.file), ...namedFiles(docs, rules)]);
  const notes = decisionsOnAll(docs).filter((each) => !choices.notes.includes(decisionKey(each)));
  const redact = notes.length > 0 && redactor(docs, included);
  const { author, name } = report.files[docs[0].file];
  return el(
    "article.evidence",
    {},
    el(
      "section.card",
      {},
      el("h1", {}, "Matching text: ", el("bdi", {}, author || name)),
      note(`Made with Retold on ${day(Date.now())}. ${report.scope}.`),
      filtered(rules) && el("p.notice", {}, el("strong", {}, "This is a selection. "), filterWords(rules)),
      unreadOf(author),
      el("p.note.caution", {}, report.caution),
    ),
    card("Key", evidenceKey(docs.some((doc) => shownPassages(doc, rules).some(isByMeaning)))),
    notes.length > 0 && card("Reviewer's notes", el("ul.decisions", {}, notes.map((each) => evidenceNote(each, docs, included, redact)))),
    docs.map((doc) => documentEvidence(doc, rules, included)),
  );
}

function saveEvidence(article) {
  const title = article.querySelector("h1").textContent;
  const head = [
    el("meta", { "http-equiv": "Content-Security-Policy", content: "default-src 'none'; style-src 'unsafe-inline'" }),
    el("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    el("title", {}, title),
    document.querySelector("style"),
  ];
  const markup = [report.opening, ...head.map((node) => node.outerHTML), `<body>${article.outerHTML}</body>`, "</html>\n"];
  download(`${title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 100)}.html`, "text/html", markup.join("\n"));
}

// What will be saved, under the choice of who is named in it.
function evidenceView(doc) {
  const [docs, choices] = [sameAuthor(doc), evidenceChoices(doc)];
  const [ticks, preview] = [el("div.choices"), el("div.body")];
  function choice(list, value, text) {
    const change = (checked) => {
      choices[list] = checked ? choices[list].filter((each) => each !== value) : [...choices[list], value];
      update();
    };
    return checkbox(!choices[list].includes(value), change, { "data-key": `${list} ${value}` }, text);
  }
  function update() {
    const standing = namedFiles(docs, { ...filters, without: new Set([...filters.without, ...choices.files]) });
    const files = [...new Set([...namedFiles(docs, filters), ...standing, ...choices.files])].sort((a, b) => a - b);
    const notes = decisionsOnAll(docs).map((each) => choice("notes", decisionKey(each), el("bdi", {}, excerpt(each.note || each.about, 60))));
    const group = (legend, boxes) => boxes.length > 0 && el("fieldset", {}, el("legend", {}, legend), boxes);
    refill(ticks, group("Matches to include", files.map((file) => choice("files", file, fileName(file)))), group("Notes to include", notes));
    refill(preview, evidence(docs, choices));
  }
  const lead = el(
    "section.card.lead.unprinted",
    {},
    el("h1", { tabindex: -1 }, "Evidence for one author"),
    note("The file holds what you see below and nothing else. Untick anyone who must not be in it. Their names are taken out of your notes too, but read the notes for anything else that points to them."),
    ticks,
    el("p.actions", {}, button("Save as a file", () => saveEvidence(preview.firstChild), { class: "primary" }), button("Print", () => print())),
  );
  return { node: el("main.layout", {}, lead, preview), update, title: `Evidence: ${label(doc.file)}` };
}
