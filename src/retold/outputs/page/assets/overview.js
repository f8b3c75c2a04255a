// All documents and all sources, and what could not be checked.

const MOST_BADGES = 6;
const MOST_PAIRS = 30;
const MOST_HOLDERS = 20;

function notCheckedCard() {
  const rows = report.notChecked.map(({ path, cause, role }) =>
    row(el("bdi.name", {}, path), el("strong", {}, role === "source" ? "source not checked" : "not checked"), cause),
  );
  const node = card(
    `Not checked: ${counted(rows.length, "file")}`,
    el("p.note", {}, "This report says nothing about what these files hold."),
    table(["File", "Status", "Cause"], rows),
  );
  node.classList.add("unread");
  return node;
}

function documentRow(doc, sums) {
  const shown = new Set(sums.passages.map((passage) => passage.source));
  const sources = doc.sources.filter((source) => shown.has(source));
  const more = sources.length - MOST_BADGES;
  const disguised = doc.disguises.length;
  return row(
    [fileLink(doc.file), disguised > 0 && el("span.flag", {}, `disguised letters in ${counted(disguised, "word")}`)],
    el("span.measure", {}, el("strong", {}, percent(sums.share, doc.words)), bar(doc, sums)),
    `${numbers.format(sums.share)} of ${numbers.format(doc.words)}`,
    [...amounts(sums, false), ...leftOutAmounts(doc)].map((amount) => el("div.note", {}, amount)),
    [sources.slice(0, MOST_BADGES).map((source) => badge(source, doc)), more > 0 && `+${more}`],
  );
}

function commonCard() {
  const parts = report.common.map(({ text, files }) => {
    const holders = el("p.holders");
    const more = firstFew(holders, files, MOST_HOLDERS, "document", (file) => [fileLink(file), " "]);
    const title = el("h3", {}, `In ${counted(files.length, "document")}`);
    return el("div.common-text", {}, title, el("blockquote.prose", { dir: "auto", tabindex: 0 }, lines(text)), holders, more);
  });
  const note = "Text that much of this batch has, such as a prompt or a declaration. It makes no pairs and counts on neither side of a share, unless a source has it. If it should count, check again with --count-common.";
  return card("Common text", el("p.note", {}, note), parts);
}

function pairRow(link) {
  const pair = [fileLink(link.first), " and ", fileLink(link.second)];
  return row(pair, numbers.format(link.words), [verdict(link), foldedReasons(link)]);
}

function groupsCard() {
  const homes = new Map(report.groups.flatMap((group, place) => group.map((file) => [file, place])));
  const pairs = [...report.groups, null].map(() => []);
  for (const link of [...report.links].sort((a, b) => b.words - a.words)) {
    const home = homes.get(link.first) === homes.get(link.second) ? homes.get(link.first) : undefined;
    pairs.at(home ?? -1).push(link);
  }
  const parts = pairs.map((own, place) => {
    const group = report.groups[place];
    const title = group ? `Group ${place + 1}: ${counted(group.length, "document")}` : "Other pairs";
    const members = group && own.length > MOST_PAIRS && el("p.holders", {}, group.map((file) => [fileLink(file), " "]));
    const listing = table(["Pair", "Words", "Direction"], []);
    const more = firstFew(listing.tBodies[0], own, MOST_PAIRS, "pair", pairRow);
    return own.length > 0 && el("div.group", {}, el("h3", {}, title), members, listing, more);
  });
  const note = "A group shares much text, directly or through one another; a sentence makes only a pair. Both sides of a pair get a share, whoever wrote first.";
  return card("Groups", el("p.note", {}, note), parts);
}

function sourcesCard() {
  const users = new Map(report.sources.map((source) => [source, []]));
  for (const doc of report.documents) for (const source of doc.sources) users.get(source).push(doc.file);
  const entries = report.sources.map((source) =>
    el("li", {}, sourceTick(source), el("p.note", {}, `matches ${counted(users.get(source).length, "document")}`)),
  );
  return card(mutual ? "Documents as sources" : "Matched sources", el("ul.sources", {}, entries));
}

// The largest share first. The order does not follow the filters, so that rows stay where they are.
const ranked = [...report.documents].sort(
  (a, b) => b.reused / (b.words || 1) - a.reused / (a.words || 1) || b.listed.length - a.listed.length,
);

function overview() {
  const [top, listing] = [el("div", { role: "status" }), el("div.documents")];

  function update() {
    const sums = ranked.map((doc) => tally(doc));
    const figure = (number, label) => el("p", {}, el("strong", {}, numbers.format(number)), label);
    const figures = [
      figure(ranked.length, "checked"),
      figure(sums.filter((each) => each.share).length, mutual ? "with shared text" : "with text that matches a source"),
      figure(report.notChecked.length, "not checked"),
    ];
    refill(top, el("div.figures", {}, figures), filterNotice());
    const headings = ["Document", mutual ? "Shared" : "Matched", "Words", "Not counted", "Sources"];
    refill(listing, table(headings, ranked.map((doc, place) => documentRow(doc, sums[place]))));
  }

  const matched = report.sources.length > 0;
  const hint = "Open a document to read its passages beside their sources. Quotations and reference lists (hatched) do not count as shared, unless you tick them. Ignored and common text count on neither side.";
  const node = el(
    "main.layout",
    {},
    el("section.card.lead", {}, el("h1", { tabindex: -1 }, report.scope), top),
    el(
      "div.body",
      {},
      report.notChecked.length > 0 && notCheckedCard(),
      ranked.length > 0 && card("Documents", el("p.note", {}, hint), listing),
      report.common.length > 0 && commonCard(),
      mutual && report.links.length > 0 && groupsCard(),
    ),
    matched && el("aside", {}, filterCard(), sourcesCard()),
  );
  const printed = (everything) => (everything ? ranked.map(printedPairs) : []);
  return { node, update, key: () => {}, title: "Overview", printed };
}
