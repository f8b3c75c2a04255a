// The controls of the filters, which hold for the whole report.

const KIND_LABELS = {
  unmarked: capital(report.credits.neither),
  cited: capital(report.credits.cited),
  quoted: capital(report.credits.quoted),
  quotation: capital(report.credits.both),
  references: "Reference list",
  boilerplate: "Found in many sources",
};

// A box that is ticked when `filters[name]` has the value, or for `without` when it lacks it.
function tick(name, value, ...text) {
  const change = () => {
    if (!filters[name].delete(value)) filters[name].add(value);
    filtersChanged();
  };
  return checkbox(filters[name].has(value) !== (name === "without"), change, { "data-key": `${name} ${value}` }, text);
}

const sourceTick = (file, doc) => tick("without", file, doc && badge(file, doc), fileName(file));

function resetFilters() {
  Object.assign(filters, defaults());
  filtersChanged();
}

function filterCard() {
  const boxes = el("div");
  const input = () => {
    filters.least = Math.max(0, Number(least.value));
    filtersChanged();
  };
  const least = el("input", { type: "number", min: 0, value: filters.least, input });
  const group = (legend, ticks) => el("fieldset", {}, el("legend", {}, legend), ticks);
  function update() {
    const kinds = Object.entries(KIND_LABELS).map(([kind, text]) => tick("kinds", kind, text));
    const wordings = Object.entries(report.wordings).map(([wording, text]) =>
      tick("wordings", wording, el(`span.sample.${wording}`, {}, capital(text))),
    );
    refill(boxes, group("Count in the share", kinds), group("Show passages that are", wordings));
    if (Number(least.value) !== filters.least) least.value = filters.least;
  }
  const node = foldingCard("Filters", boxes, el("label.least", {}, "Passages of at least ", least, " words"), button("Reset filters", resetFilters));
  node.classList.add("filters");
  return { node, update };
}

// Folded on a narrow screen, where it would push the findings out of sight.
function foldingCard(title, ...children) {
  return el("details.card", { open: matchMedia("(min-width: 58rem)").matches }, el("summary", {}, el("h2", {}, title)), children);
}

// Says which filters are in force, so that a printed or forwarded figure cannot mislead. It names no file.
function filterWords(rules) {
  const usual = defaults();
  const listed = (start, items) => items.length > 0 && `${start}: ${items.join("; ").toLowerCase()}.`;
  const lacking = (one, other) => [...one].filter((each) => !other.has(each));
  const parts = [
    listed("Not shown", lacking(usual.wordings, rules.wordings).map((each) => report.wordings[each])),
    listed("Not counted", lacking(usual.kinds, rules.kinds).map((each) => KIND_LABELS[each])),
    listed("Also counted", lacking(rules.kinds, usual.kinds).map((each) => KIND_LABELS[each])),
    rules.least > 0 && `Only passages of at least ${counted(rules.least, "word")}.`,
    rules.without.size > 0 && `Matches with ${counted(rules.without.size, "file")} are left out.`,
  ];
  return parts.filter(Boolean).join(" ");
}

function filterNotice(more = "") {
  const reset = button("Clear filters", resetFilters, { class: "small" });
  return filtered() && el("p.notice", {}, el("strong", {}, "Filters are on. "), `${filterWords(filters)} ${more} `, reset);
}
