// Each sentence's likeness to its nearest neighbour in the document's sources, along the document.

const PLOT = { width: 1000, height: 100, margin: 5 };
const BANDS = Object.entries(report.bands);

function plotNote(doc) {
  const some = doc.plot.sources.length < doc.sources.length ? `the ${doc.plot.sources.length} files that match it most` : "the files that it matches";
  const text = note(
    `Each sentence is compared with every sentence of ${some}, inside the matched passages or not, and its dot shows the most alike. `,
    "Word order plays no part, and common words count for little. A run of high dots outside the colours is worth reading, but is not counted, ",
    "and one high dot may be chance. Very short sentences, and ignored or common text, have no dot.",
    doc.passages.some(isByMeaning) && " The dots go by words alone, so they may be low where a passage is paraphrased or translated.",
  );
  return el("details", {}, el("summary", {}, "How to read it"), text);
}

// `go` is told the sentence that the reader chose.
function plotCard(doc, go) {
  const { starts, ends, sources, nearest, scores } = doc.plot;
  const x = (offset) => (PLOT.width * offset) / doc.text.length;
  const y = (score) => PLOT.margin + ((PLOT.height - 2 * PLOT.margin) * (100 - score)) / 100;
  const middles = starts.map((start, place) => x((start + ends[place]) / 2));
  const readout = el("p.readout", {}, "Point at a dot to read its sentence. Click it, or press Enter, to find it in the text.");
  const [matches, dots] = [svg("g"), svg("path", { class: starts.length > 300 ? "dots many" : "dots" })];
  const cursor = svg("line", { class: "cursor", y1: 0, y2: PLOT.height, x1: -9, x2: -9 });
  let [current, best] = [0, []];

  const under = (event) => {
    const box = drawing.getBoundingClientRect();
    const position = (PLOT.width * (event.clientX - box.left)) / box.width;
    const before = lastAtMost(middles, position);
    return middles[before + 1] - position < position - middles[before] ? before + 1 : before;
  };
  const edges = [0, ...BANDS.slice(0, -1).map(([, lowest]) => y(lowest)), PLOT.height];
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
      pointermove: (event) => point(under(event)),
      click: (event) => go(point(under(event))),
    },
    matches,
    edges.slice(1, -1).map((edge) => svg("line", { class: "edge", x1: 0, x2: PLOT.width, y1: edge, y2: edge })),
    cursor,
    dots,
  );
  const bands = el("div.bands", {}, BANDS.map(([name]) => el("span", {}, name)));
  bands.style.gridTemplateRows = BANDS.map((_, band) => `minmax(0, ${edges[band + 1] - edges[band]}fr)`).join(" ");

  function point(place) {
    current = Math.min(Math.max(place, 0), starts.length - 1);
    filled(cursor, { x1: middles[current], x2: middles[current] }, []);
    const { score, source } = best[current] ?? {};
    const band = BANDS.find(([, lowest]) => score >= lowest)?.[0];
    const finding = band ? `${band} (nearest: ${label(source)})` : "Its nearest sources are left out";
    refill(readout, el("strong", {}, `${finding}: `), el("bdi", {}, doc.text.slice(starts[current], ends[current]).slice(0, 300)));
    filled(slider, { "aria-valuenow": current + 1, "aria-valuetext": readout.textContent }, []);
    return current;
  }

  function keydown(event) {
    const leap = Math.ceil(starts.length / 20);
    const moves = { ArrowLeft: -1, ArrowRight: 1, PageUp: -leap, PageDown: leap, Home: -Infinity, End: Infinity };
    if (event.altKey || !(event.key in moves || event.key === "Enter")) return;
    if (event.key === "Enter") go(point(current));
    else point(current + moves[event.key]);
    event.preventDefault();
    event.stopPropagation();
  }

  function paint(passages) {
    const band = ([start, end], source) =>
      svg("rect", { class: colour(source, doc), x: x(start), width: Math.max(1, x(end - start)), height: PLOT.height });
    refill(matches, passages.toReversed().map(({ at, source }) => at.runs.map(({ range }) => band(range, source))));
    best = nearest.map((ranked, place) =>
      ranked.map((each, rank) => ({ source: sources[each], score: scores[place][rank] })).find(({ source }) => isWanted(doc)(source)),
    );
    dots.setAttribute("d", best.map((each, place) => (each ? `M${middles[place].toFixed(1)} ${y(each.score).toFixed(1)}h0.01` : "")).join(""));
    if (slider.hasAttribute("aria-valuetext")) point(current);
  }

  const limits = { "aria-valuemin": 1, "aria-valuemax": starts.length, "aria-valuenow": 1 };
  const along = el("p.along", {}, el("span", {}, "First sentence"), el("span", {}, "Colours are matched passages"), el("span", {}, "Last sentence"));
  const slider = el("div.chart", { role: "slider", tabindex: 0, "aria-label": "Sentence in the plot", ...limits, keydown }, bands, drawing, along);
  const title = el("h2", {}, `How much each sentence resembles the sources${doc.passages.some(isByMeaning) ? " in its words" : ""}`);
  return { node: el("section.card.plot", {}, title, slider, readout, plotNote(doc)), point, paint };
}
