// Shows the view that the address names, at the place where the reader left it.

const [page, paper] = ["page", "paper"].map((id) => document.getElementById(id));
let [view, kept] = [null, null];
let everything = false;
let beforePrinting = null;

function printReport(withPassages) {
  everything = withPassages;
  print();
}

// The neighbours are those of the overview's list as the reader last saw it, so that a dismissal does not move them.
function navigation(doc, isEvidence) {
  if (doc && !place.order?.includes(doc.file)) place.order = analysis().states.toSorted(ORDERS[place.sort]).map((each) => each.doc.file);
  const link = (href, text) => el("a", { href }, text);
  const neighbour = (by, text) => {
    const other = place.order[place.order.indexOf(doc.file) + by];
    return other !== undefined && link(address(other), text);
  };
  const unread = report.notChecked.length;
  return el(
    "nav",
    {},
    el("span.brand", {}, "Retold"),
    app && link("../../", "All checks"),
    doc && link("#overview", "Overview"),
    isEvidence && link(address(doc.file), "Back to the document"),
    doc && unread > 0 && el("span.aside", {}, `${counted(unread, "file")} not checked`),
    el("span.gap"),
    doc && !isEvidence && [neighbour(-1, "Previous document"), neighbour(1, "Next document"), el("a.button", { href: `#evidence-${doc.file + 1}` }, "Save or print evidence")],
    !doc && app && button("Save", offerToSave),
    !doc && button("Print", () => printReport(false)),
    !doc && report.links.length > 0 && button("Print with all passages", () => printReport(true)),
  );
}

function leave() {
  if (!view) return;
  Object.assign(kept, { scroll: scrollY, focus: document.activeElement?.dataset?.key });
  if (view.appendix) place.order = listedStates().map((each) => each.doc.file);
  keepPlace();
}

function route() {
  const [hash, name, number, source] = /^#(document|evidence)-(\d+)(?:-with-(\d+))?$/.exec(location.hash) ?? [];
  const doc = report.documents[number - 1];
  const moved = view !== null;
  leave();
  kept = place.views[doc ? hash : "overview"] ??= {};
  view = !doc ? overview() : name === "evidence" ? evidenceView(doc) : documentView(doc, kept, source - 1);
  page.replaceChildren(navigation(doc, doc && name === "evidence"), view.node);
  view.update();
  if (!view.node.querySelector(".caution")) view.node.querySelector(".lead").append(el("p.note.caution", {}, report.caution));
  document.title = `${view.title} · Retold report`;
  const focus = kept.focus && keyed(kept.focus);
  (focus || (moved && page.querySelector("h1")) || document.body).focus({ preventScroll: true });
  const scroll = kept.scroll;
  if (moved) scrollTo(0, 0);
  view.opened?.();
  if (scroll !== undefined) scrollTo(0, scroll);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
addEventListener("pagehide", leave);
document.addEventListener("review", () => view.update());
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input:not([type=checkbox])") && event.key !== "Escape";
  const elsewhere = typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog");
  if (!elsewhere && view.key?.(event.key)) event.preventDefault();
});
// A document is printed as its author's evidence. The overview is printed with its lists whole, but for the pairs.
addEventListener("beforeprint", () => {
  beforePrinting = [...place.unfolded];
  refill(paper, view.printed?.(), view.appendix?.(everything));
  page.classList.toggle("unprinted", Boolean(view.printed));
  const folded = () => [...document.querySelectorAll("button.more")].find((each) => !each.previousElementSibling.matches(".pairs"));
  for (let more; view.appendix && (more = folded()); ) more.click();
});
addEventListener("afterprint", () => {
  [everything, place.unfolded] = [false, beforePrinting ?? place.unfolded];
  refill(paper);
  view.update();
});
route();
