// The document's text, cut wherever a passage, a mark, a plotted sentence or a disguised word starts or ends.

const BLOCK_CHARACTERS = 4000;
const startOf = (passage) => passage.at.runs[0].range[0];
const MOST_TAGS = 12; // at one place in the text; Next reaches the other passages there

// `open` is told the passage that the reader chose and where, and `touch` the offset of any click.
// Without them, the text is only to be read.
function textView(doc, open, touch) {
  const ranges = [
    ...[...doc.listed, ...doc.passages].flatMap(({ at }) => [at, ...at.runs, ...at.marks].map((part) => part.range)),
    ...doc.leftOut.map((part) => part.range),
    ...doc.disguises,
  ];
  // The browser lays out a long text far faster in blocks, which must end where lines do.
  const breaks = new Set();
  for (let at = 0; (at = doc.text.indexOf("\n", at + BLOCK_CHARACTERS) + 1); ) breaks.add(at);
  const sentences = doc.plot ? [...doc.plot.starts, ...doc.plot.ends] : [];
  const cuts = [...new Set([0, doc.text.length, ...ranges.flat(), ...sentences, ...breaks])].sort((a, b) => a - b);
  const places = new Map(cuts.map((cut, place) => [cut, place]));
  const placed = (range) => range.map((offset) => places.get(offset));
  const pieces = cuts.slice(1).map((end, place) => el("span", {}, lines(doc.text.slice(cuts[place], end))));
  const within = (range) => pieces.slice(...placed(range));
  let [owners, pointed] = [[], []];

  const click = (event) => {
    const place = pieces.indexOf(event.target);
    if (place < 0 || !getSelection().isCollapsed) return;
    touch(cuts[place]);
    if (owners[place]) open(owners[place], cuts[place]);
  };
  const node = el("div.prose.text", { click: open && click }, el("div", { dir: "auto" }));
  pieces.forEach((piece, place) => {
    if (breaks.has(cuts[place])) node.append(el("div", { dir: "auto" }));
    node.lastChild.append(piece);
  });

  // The number is drawn by the style sheet, so that it is not copied with the text.
  const tags = new Map();
  for (const passage of doc.passages) {
    const number = sourceNumber(passage.source, doc);
    const name = `Source ${number}, ${label(passage.source)}: ${describe(passage, () => false)}. Compare side by side`;
    const attributes = open && { type: "button", "aria-label": name, title: name, click: () => open(passage) };
    tags.set(passage, el(`${open ? "button" : "span"}.badge.${colour(passage.source, doc)}`, { "data-number": number, ...attributes }));
    pieces[places.get(startOf(passage))].before(tags.get(passage));
  }
  for (const piece of doc.disguises.flatMap(within)) {
    filled(piece, { "data-disguised": true, title: "Has look-alike letters or invisible characters" }, []);
  }

  const leftOut = new Map();
  for (const { kind, range } of doc.leftOut) {
    within(range).forEach((piece, place) => leftOut.set(piece, ["apart", kind, ...(place ? [] : ["first"])]));
  }

  // Where passages overlap, the chosen one shows, and otherwise the shortest, so that each can be clicked.
  function paint(passages, chosen) {
    owners = new Array(pieces.length);
    for (const passage of [...passages].sort((a, b) => b.at.words - a.at.words).concat(chosen ?? [])) {
      for (const run of passage.at.runs) owners.fill(passage, ...placed(run.range));
    }
    const layers = countedLayers(doc, pieces.length, passages, (span) => placed(span.range));
    pieces.forEach((piece, place) => {
      if (!layers[place]) owners[place] = undefined;
      const [owner, kind] = [owners[place], LAYERS[layers[place] - 1]];
      const classes = owner ? ["match", colour(owner.source, doc), owner.at.wording, kind] : (leftOut.get(piece) ?? []);
      if (owner && !filters.kinds.has(kind)) classes.push("apart");
      if (owner && layers[place] !== layers[place - 1]) classes.push("first");
      if (owner && owner === chosen) classes.push("chosen");
      if (piece.className !== classes.join(" ")) piece.className = classes.join(" ");
    });
    const [shown, crowds] = [new Set(), new Map()];
    for (const passage of passages) {
      const start = startOf(passage);
      crowds.set(start, (crowds.get(start) ?? 0) + 1);
      if (crowds.get(start) <= MOST_TAGS || passage === chosen) shown.add(passage);
    }
    for (const [passage, tag] of tags) if (tag.hidden === shown.has(passage)) tag.hidden = !tag.hidden;
  }

  function reveal(range) {
    for (const piece of pointed) piece.removeAttribute("data-pointed");
    pointed = within(range);
    for (const piece of pointed) piece.setAttribute("data-pointed", "");
    pointed[0].scrollIntoView({ block: "center" });
  }

  return { node, tags, paint, reveal, pieceAt: (offset) => pieces[places.get(offset)] };
}
