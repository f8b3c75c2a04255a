// The whole check: whom to look at first, what was not read, the groups, and all the documents.

const [MOST_FIRST, MOST_HOLDERS, MOST_UNREAD, MOST_TOGETHER] = [5, 20, 10, 3];
const FIRST_SHARE = 0.1;

const partlyRead = (doc) => doc.warnings.length > 0 && el("span.flag", { title: doc.warnings.join("\n") }, "read in part");

function mainWording({ passages }) {
  const words = (wording) => total(passages, ({ at }) => (at.wording === wording ? at.words : 0));
  const [main, ...others] = Object.keys(report.wordings).filter(words).sort((a, b) => words(b) - words(a));
  return (others.length ? "mostly " : "") + passages.find(({ at }) => at.wording === main).at.label;
}

// A document's strongest match, in a few words.
function mainMatch({ counting }) {
  const [main, more] = [counting[0], counting.length - 1];
  return main && [`${counted(main.counted, "word")}, ${mainWording(main)}, match `, fileName(main.source), more > 0 && ` (and ${counted(more, "other file")})`];
}

function why(state) {
  const { doc, sums, counting } = state;
  const credits = Object.keys(CREDIT_KINDS).filter((name) => filters.kinds.has(CREDIT_KINDS[name][0]) && creditWords(sums, name));
  const credit = credits.sort((a, b) => creditWords(sums, b) - creditWords(sums, a))[0];
  const original = counting[0] && linkOf(doc.file, counting[0].source)?.original;
  return [
    counting[0] && [mainMatch(state), ". "],
    credit && `${credits.length > 1 ? "Most of the matched text" : "The matched text"} is ${report.credits[credit]}. `,
    Number.isInteger(original) && [fileName(original), `${report.closer}. `],
    doc.disguises.length > 0 && `Look-alike letters or invisible characters in ${counted(doc.disguises.length, "word")}.`,
  ];
}

// The largest shares that rest on more than a sentence or two. A group has one entry.
function lookFirst({ states }) {
  const isLarge = ({ doc, sums }) => sums.share >= Math.min(report.groupWords, doc.words / 2) && (sums.share >= FIRST_SHARE * doc.words || sums.share >= 5 * report.groupWords);
  const worth = states.filter((state) => state.sums.share && (isLarge(state) || state.group || state.doc.disguises.length)).sort(byShare);
  const leading = worth.filter((state) => !state.group || state.group.members[0] === state);
  const named = ({ doc, sums }) => el("span.person", {}, fileLink(doc.file, "first"), el("strong", {}, ` ${percent(sums.share, doc.words)} `), partlyRead(doc));
  const entry = (state) => {
    const members = state.group?.members ?? [state];
    const more = members.length - MOST_TOGETHER;
    const together = state.group && el("span.note", {}, `${more > 0 ? `and ${more} more, in ` : ""}group ${state.group.number}`);
    const whose = state.group && ["In the text of ", fileName(state.doc.file), ", "];
    return el("li", {}, el("p", {}, members.slice(0, MOST_TOGETHER).map(named), together), el("p", {}, whose, why(state)));
  };
  if (leading.length) return firstFew(el("ol.ranking"), leading, MOST_FIRST, "case", "first", entry);
  const some = states.some((state) => state.sums.share);
  return note(some ? "Nobody stands out: the matches that count are short. They are all in the list of documents." : "Nobody: no matching text counts in what was read.");
}

function unreadCard() {
  const name = (path, author) => (author ? [el("bdi", {}, author), ": ", el("bdi.name", { title: path }, path.split(/[/\\]/).at(-1))] : el("bdi.name", {}, path));
  const rows = [
    ...report.notChecked.map(({ path, author, cause, role }) => [name(path, author), role === "source" ? "source not checked" : "not checked", cause]),
    ...report.documents.filter((doc) => doc.warnings.length).map((doc) => [fileLink(doc.file, "unread"), "read in part", doc.warnings.join(" ")]),
    ...report.sourceWarnings.map(([path, warnings]) => [name(path), "source read in part", advice(warnings.join(" "))]),
  ];
  if (!rows.length) return null;
  const listing = table(["File", "Status", "Cause"], []);
  const more = firstFew(listing.tBodies[0], rows, MOST_UNREAD, "file", "unread", ([file, status, cause]) => row(file, el("strong", {}, status), cause))[1];
  const node = card(`Not read, or read in part: ${counted(rows.length, "file")}`, note("This report says nothing about what was not read."), listing, more);
  node.classList.add("unread");
  return node;
}

function documentRow(state) {
  const { doc, sums, group } = state;
  const { author, name } = report.files[doc.file];
  const disguised = doc.disguises.length;
  const remarks = [group && `group ${group.number}`, sums.apart > 0 && `${counted(sums.apart, "matched word")} not counted`, decisions.length > 0 && decisionsOn(doc).length > 0 && "after dismissals"];
  const link = el("a", { href: address(doc.file), "data-key": `row ${doc.file}` }, el("bdi.name", {}, author || name));
  return row(
    [link, author && el("div.note", {}, el("bdi.name", {}, name))],
    [el("span.measure", {}, el("strong", {}, percent(sums.share, doc.words)), bar(doc, sums)), partlyRead(doc), disguised > 0 && el("span.flag", {}, "odd letters")],
    `${numbers.format(sums.share)} of ${numbers.format(doc.words)}`,
    [mainMatch(state), el("div.note", {}, capital(remarks.filter(Boolean).join(" · ")))],
  );
}

function documentsCard() {
  const [listing, found] = [el("div.documents"), el("span.note", { role: "status" })];
  const input = () => {
    place.search = search.value;
    update();
  };
  const search = el("input", { type: "search", value: place.search, "aria-label": "Search by author, file or source", placeholder: "Search by author, file or source", input });
  function heading([order, text]) {
    const click = () => {
      [place.reversed, place.sort] = [place.sort === order && !place.reversed, order];
      update();
    };
    const way = (order === "name") !== place.reversed ? "ascending" : "descending";
    return el("th", { scope: "col", "aria-sort": place.sort === order && way }, button(text, click, { "data-key": `sort ${order}` }));
  }
  function update() {
    const states = listedStates();
    const headings = { name: "Document", share: "Share", words: "Words", evidence: "Strongest match" };
    refill(found, place.search.trim() && `${numbers.format(states.length)} of ${counted(report.documents.length, "document")} found for “${place.search.trim()}”`);
    refill(listing, table(Object.entries(headings).map(heading), states.map(documentRow)));
  }
  return { node: card("Documents", el("p.actions", {}, search, found), listing), update, search };
}

function commonCard() {
  const parts = report.common.map(({ text, files }, number) => [
    el("h3", {}, `In ${counted(files.length, "document")}`),
    el("blockquote.prose", { dir: "auto", tabindex: 0 }, lines(text)),
    firstFew(el("p.holders"), files, MOST_HOLDERS, "document", `common ${number}`, (file) => [fileLink(file, `common ${number}`), " "]),
  ]);
  const how = app ? "with “Count common text” ticked" : "with --count-common";
  const about = `Text that much of this batch has, such as a prompt or a declaration. It makes no pairs and counts on neither side of a share, unless a source has it. If it should count, check again ${how}.`;
  return card("Common text", note(about), parts.map((part) => el("div.common-text", {}, part)));
}

// The given sources that match, and any file that a filter leaves out.
function sourceList({ states }) {
  const users = new Map([...filters.without].map((file) => [file, 0]));
  for (const { sides } of states) for (const file of sides.keys()) if (!isDocument(file)) users.set(file, (users.get(file) ?? 0) + 1);
  const entry = ([file, count]) =>
    el("li", {}, sourceTick(file), el("p.note.actions", {}, count ? `In ${counted(count, "document")}` : "Left out", !isDocument(file) && sourceButton(file)));
  return users.size ? firstFew(el("ul.sources"), [...users].sort((a, b) => a[0] - b[0]), MOST_SOURCES, "source", "sources", entry) : note("None matches.");
}

function offerToSave() {
  const link = ([kind, text]) => el("li", {}, el("a", { href: `report.${kind}`, download: true }, text));
  const kinds = { html: "This report, as one file", csv: "All passages, for a spreadsheet", json: "All findings, for programs (JSON)" };
  ask("Save", [el("ul.saves", {}, Object.entries(kinds).map(link)), note("Each follows your decisions, and names everyone.")], "Close");
}

function overview() {
  const [top, first, grouping, sources] = [el("div", { role: "status" }), el("div"), el("div"), el("div")];
  const [documents, controls, decided] = [documentsCard(), filterCard(), decisionsCard()];
  const [groupsCard, sourcesCard, unread] = [card("Groups and pairs", grouping), foldingCard("Sources", sources), unreadCard()];
  const peers = report.eachOther || report.links.some((link) => isDocument(link[1]));

  function update() {
    const found = analysis();
    // Each figure leads to its part, which also spares the keyboard a long way.
    const figure = (number, text, part) => {
      const click = () => {
        filled(part, { tabindex: -1 }, []).focus({ preventScroll: true });
        part.scrollIntoView();
      };
      return el(part?.isConnected ? "button.figure" : "p.figure", { click: part && click, "data-key": text }, el("strong", {}, numbers.format(number)), ` ${text}`);
    };
    const inPart = report.documents.filter((doc) => doc.warnings.length).length;
    const figures = [
      figure(found.states.length, "checked", documents.node),
      figure(found.states.filter((each) => each.sums.share).length, "with matching text", documents.node),
      report.eachOther && figure(found.groups.length, found.groups.length === 1 ? "group" : "groups", groupsCard),
      inPart > 0 && figure(inPart, "read in part", unread),
      figure(report.notChecked.length, "not checked", unread),
    ];
    const after = decisions.length > 0 && note(`All figures follow ${counted(decisions.length, "dismissal")}.`);
    refill(top, el("div.figures", {}, figures), after, filterNotice());
    refill(first, lookFirst(found));
    refill(grouping, peers && groupParts(found));
    refill(sources, sourceList(found));
    sourcesCard.hidden = report.searched === null && !filters.without.size && !sourcesCard.contains(document.activeElement);
    for (const part of [documents, controls, decided]) part.update();
  }

  const [any, matched] = [report.documents.length > 0, report.documents.some((doc) => doc.sources.length)];
  const apart = !report.eachOther && report.documents.length > 1 && el("p.notice", {}, "The documents were not compared with each other.");
  const uncompared = report.notCompared.map(({ documents, name, others }) => `${counted(documents, "document")} in ${name} could not be compared with ${others}. `);
  const languages = uncompared.length > 0 && el("p.notice", {}, uncompared, advice(report.languageAdvice));
  const changed = el("ul", {}, report.changedSources.map((each) => el("li.name", {}, each)));
  const stale = report.staleIndex && el("div.notice.warnings", {}, report.staleIndex.replace(/`(.*?)`/g, "“$1”"), changed);
  const node = el(
    "main.layout",
    {},
    el("section.card.lead", {}, el("h1", { tabindex: -1 }, el("bdi", {}, app?.name ?? "Overview")), note(`${report.scope}.`), top, apart, languages, stale),
    matched && el("aside", {}, controls.node, decided.node, sourcesCard),
    el("div.body", {}, any && card("Look at these first", first), unread, any && peers && groupsCard, any && documents.node, report.common.length > 0 && commonCard()),
  );
  function key(name) {
    if (name === "/") documents.search.focus();
    return name === "/";
  }
  const everyAuthor = () => [...new Set(listedStates().filter((each) => each.sums.passages.length).map(({ doc }) => sameAuthor(doc)[0]))];
  const appendix = (everything) => [
    decisions.length > 0 && card("Dismissed", decisionList(decisions, "decisions")),
    note(`Printed on ${day(Date.now())}.`),
    everything && everyAuthor().map((doc) => evidence(sameAuthor(doc), { files: [], notes: [] })),
  ];
  return { node, update, key, title: "Overview", appendix };
}
