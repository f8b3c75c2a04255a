// All documents and all sources, and what could not be checked.

const MOST_BADGES = 6;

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
  const sources = doc.sources.filter((source) => sums.passages.some((passage) => passage.source === source));
  const more = sources.length - MOST_BADGES;
  const disguised = doc.disguises.length;
  return row(
    [fileLink(doc.file), disguised > 0 && el("span.flag", {}, `disguised letters in ${counted(disguised, "word")}`)],
    el("span.measure", {}, el("strong", {}, percent(sums.share, doc.words)), bar(doc, sums)),
    `${numbers.format(sums.share)} of ${numbers.format(doc.words)}`,
    amounts(sums, false).map((amount) => el("div.note", {}, amount)),
    [sources.slice(0, MOST_BADGES).map((source) => badge(source, doc)), more > 0 && `+${more}`],
  );
}

function groupsCard() {
  const homes = new Map(report.groups.flatMap((group, place) => group.map((file) => [file, place])));
  const rows = [...report.groups, null].map(() => []);
  for (const link of report.links) {
    const home = homes.get(link.first) === homes.get(link.second) ? homes.get(link.first) : undefined;
    const pair = [fileLink(link.first), " and ", fileLink(link.second)];
    rows.at(home ?? -1).push(row(pair, numbers.format(link.words), [verdict(link), foldedReasons(link)]));
  }
  const parts = rows.map((pairs, place) => {
    const group = report.groups[place];
    const title = group ? `Group ${place + 1}: ${counted(group.length, "document")}` : "Other pairs";
    return pairs.length > 0 && el("div.group", {}, el("h3", {}, title), table(["Pair", "Words", "Which came first?"], pairs));
  });
  const note = "Documents that share passages, directly or through one another. Both sides of a pair get a share, whichever came first.";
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
  (a, b) => b.reused / b.words - a.reused / a.words || b.passages.length - a.passages.length,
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
  const hint = "Open a document to read its passages beside their sources. Quotations, reference lists and ignored text (hatched) are left out of the share, unless you count them in.";
  const node = el(
    "main.layout",
    {},
    el("section.card.lead", {}, el("h1", { tabindex: -1 }, report.scope), top),
    el(
      "div.body",
      {},
      report.notChecked.length > 0 && notCheckedCard(),
      ranked.length > 0 && card("Documents", el("p.note", {}, hint), listing),
      mutual && report.links.length > 0 && groupsCard(),
    ),
    matched && el("aside", {}, filterCard(), sourcesCard()),
  );
  const printed = (everything) => (everything ? ranked.map(printedPairs) : []);
  return { node, update, key: () => {}, title: "Overview", printed };
}
