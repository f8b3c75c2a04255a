// Each sentence's similarity to its nearest neighbour, along the document.

const PLOT = { width: 1000, height: 100, margin: 8 };
const SCORE_LABELS = { semantic: "Words", stylometric: "Style" };

function plotNote(doc) {
  const unit = doc.plot.step === 1 ? "one sentence" : `${doc.plot.step} sentences`;
  const style = doc.plot.scores.stylometric
    ? "“Style” compares 19 traits, such as pronouns and negation; unrelated sentences often score high on it."
    : `There is no plot of style: ${report.withoutStyle}.`;
  const note = el(
    "p.note",
    {},
    `Each dot is ${unit}, and is higher the more it resembles its nearest neighbour in the source passages matched to this document, not in the whole sources. `,
    "“Words” uses a small word space learned from this report's matched documents and source passages. The plot illustrates the matches and is no separate evidence. ",
    style,
  );
  return el("details", {}, el("summary", {}, "What the plot measures"), note);
}

// `go` is told the sentence that the reader chose.
function plotCard(doc, go) {
  const { starts, ends, scores } = doc.plot;
  const x = (offset) => (PLOT.width * offset) / doc.text.length;
  const middles = starts.map((start, place) => x((start + ends[place]) / 2));
  const readout = el("p.readout", {}, "Point at a dot to read it; click, or press Enter, to find it in the text.");
  const [bands, cursors] = [[], []];
  let [current, painted] = [0, []];

  function chart([name, values]) {
    const floor = Math.min(90, 10 * Math.floor(values.reduce((a, b) => Math.min(a, b)) / 10));
    const y = (value) => PLOT.margin + ((PLOT.height - 2 * PLOT.margin) * (100 - value)) / (100 - floor);
    const dots = values.map((value, place) => `M${middles[place].toFixed(1)} ${y(value).toFixed(1)}h0.01`);
    bands.push(svg("g"));
    cursors.push(svg("line", { class: "cursor", y1: 0, y2: PLOT.height, x1: -9, x2: -9 }));
    const at = (event) => {
      const box = drawing.getBoundingClientRect();
      const position = (PLOT.width * (event.clientX - box.left)) / box.width;
      const before = lastAtMost(middles, position);
      return middles[before + 1] - position < position - middles[before] ? before + 1 : before;
    };
    const drawing = svg(
      "svg",
      {
        viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
        pointermove: (event) => point(at(event)),
        click: (event) => go(point(at(event))),
      },
      bands.at(-1),
      cursors.at(-1),
      svg("path", { class: values.length > 300 ? "dots many" : "dots", d: dots.join("") }),
    );
    const axis = el("span.axis", {}, el("span", {}, "1.0"), el("span", {}, (floor / 100).toFixed(1)));
    return el(`div.chart.${name}`, {}, el("span.label", {}, SCORE_LABELS[name]), axis, drawing);
  }

  function point(place) {
    current = Math.min(Math.max(place, 0), starts.length - 1);
    for (const cursor of cursors) filled(cursor, { x1: middles[current], x2: middles[current] }, []);
    const figures = Object.entries(scores).map(([name, values]) => `${SCORE_LABELS[name]} ${(values[current] / 100).toFixed(2)}`);
    const sentence = doc.text.slice(starts[current], ends[current]).slice(0, 300);
    const covering = painted.filter(({ range: [start, end] }) => start < ends[current] && starts[current] < end);
    for (const source of new Set(covering.map((passage) => passage.source))) figures.push(`source ${sourceNumber.get(source)}`);
    refill(readout, el("strong", {}, `${figures.join(", ")}: `), el("bdi", {}, sentence));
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
    painted = passages.flatMap(({ runs, source }) => runs.map(({ range }) => ({ range, source })));
    const band = ({ range: [start, end], source }) =>
      svg("rect", { class: colour(source, doc), x: x(start), width: Math.max(1, x(end - start)), height: PLOT.height });
    for (const layer of bands) refill(layer, painted.map(band));
  }

  const limits = { "aria-valuemin": 1, "aria-valuemax": starts.length, "aria-valuenow": 1 };
  const slider = el(
    "div.charts",
    { role: "slider", tabindex: 0, "aria-label": "Sentence in the plot", ...limits, keydown },
    Object.entries(scores).map(chart),
  );
  const title = "Each sentence's likeness to the matched source passages";
  return { node: el("section.card.plot", {}, el("h2", {}, title), slider, readout, plotNote(doc)), point, paint };
}
