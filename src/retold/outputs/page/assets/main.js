// Shows the view that the address names, so that the browser's Back button and bookmarks work.

const [page, paper] = ["page", "paper"].map((id) => document.getElementById(id));
let view = null;
let everything = false;
let unfolded = [];

function printReport(withPassages) {
  everything = withPassages;
  print();
}

function navigation(doc) {
  const button = (label, withPassages) => el("button", { type: "button", click: () => printReport(withPassages) }, label);
  const neighbour = (by, label) => {
    const other = ranked[ranked.indexOf(doc) + by];
    return other && el("a", { href: `#document-${other.file + 1}` }, label);
  };
  const unread = report.notChecked.length;
  return el(
    "nav",
    {},
    el("span.brand", {}, "Retold"),
    doc && el("a", { href: "#overview" }, "Overview"),
    doc && unread > 0 && el("a", { href: "#overview" }, `${counted(unread, "file")} not checked`),
    el("span.gap"),
    doc && [neighbour(-1, "Previous document"), neighbour(1, "Next document")],
    button("Print", false),
    !doc && report.sources.length > 0 && button("Print with all passages", true),
  );
}

function route() {
  const doc = report.documents[/^#document-(\d+)$/.exec(location.hash)?.[1] - 1];
  const moved = view !== null;
  view = doc ? documentView(doc) : overview();
  view.update();
  view.node.querySelector(".lead").append(el("p.note.caution", {}, report.caution));
  refill(page, navigation(doc), view.node);
  document.title = `${view.title} · Retold report`;
  if (moved) page.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
document.addEventListener("filter", () => view.update());
document.addEventListener("keydown", (event) => {
  const typing = event.target.type === "number" && event.key !== "Escape";
  if (!(typing || event.ctrlKey || event.metaKey || event.altKey)) view.key(event.key);
});
addEventListener("beforeprint", () => {
  for (const button of document.querySelectorAll("button.more")) button.click();
  refill(paper, view.printed(everything));
  unfolded = document.querySelectorAll("details:not([open])");
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  everything = false;
  refill(paper);
  for (const details of unfolded) details.open = false;
});
route();
