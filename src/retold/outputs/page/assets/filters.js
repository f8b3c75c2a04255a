// The controls. Filters hold for the whole report, and announce each change with a "filter" event.

const KIND_LABELS = {
  unmarked: "Ordinary text",
  boilerplate: "Boilerplate",
  quotation: "Quotations",
  references: "Reference list",
};

function announce() {
  for (const control of document.querySelectorAll("#page .control")) control.dispatchEvent(new Event("sync"));
  document.dispatchEvent(new Event("filter"));
}

// A box that is ticked when `filters[name]` has the value, or for `without` when it lacks it.
function tick(name, value, ...label) {
  const ticked = () => filters[name].has(value) !== (name === "without");
  const box = el("input.control", {
    type: "checkbox",
    checked: ticked(),
    sync: () => (box.checked = ticked()),
    change: () => {
      if (!filters[name].delete(value)) filters[name].add(value);
      announce();
    },
  });
  return el("label.tick", {}, box, label);
}

function sourceTick(file, doc) {
  return tick("without", file, badge(file, doc), fileName(file));
}

function filterCard() {
  const least = el("input.control", {
    type: "number",
    min: 0,
    value: filters.least,
    sync: () => {
      if (Number(least.value) !== filters.least) least.value = filters.least;
    },
    input: () => {
      filters.least = Number(least.value);
      announce();
    },
  });
  const reset = () => {
    Object.assign(filters, defaults());
    announce();
  };
  const group = (legend, boxes) => el("fieldset", {}, el("legend", {}, legend), boxes);
  const wordings = Object.entries(report.wordings).map(([wording, label]) =>
    tick("wordings", wording, el(`span.sample.${wording}`, {}, capital(label))),
  );
  const kinds = Object.entries(KIND_LABELS).map(([kind, label]) => tick("kinds", kind, label));
  return el(
    "section.card.filters",
    {},
    el("h2", {}, "Filters"),
    el("div.columns", {}, group("Wording", wordings), group("Count in the share", kinds)),
    el("label.least", {}, "Passages of at least ", least, " words"),
    el("button", { type: "button", click: reset }, "Reset filters"),
  );
}

// Says which filters are in force, so that a printed or forwarded figure cannot mislead.
function filterNotice(...more) {
  if (!filtered()) return null;
  const listed = (items) => items.join(", ").toLowerCase() || "none";
  const parts = [
    `Wording: ${listed([...filters.wordings].map((wording) => report.wordings[wording]))}.`,
    `Counted: ${listed([...filters.kinds].map((kind) => KIND_LABELS[kind]))}.`,
    filters.least > 0 && `Passages of at least ${counted(filters.least, "word")}.`,
    filters.without.size && `Without source ${listed([...filters.without].map((file) => sourceNumber.get(file)))}.`,
  ];
  return el("p.notice", {}, el("strong", {}, "Filters are on. "), [...parts, ...more].filter(Boolean).join(" "));
}
