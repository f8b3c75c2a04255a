// The findings, and the names, numbers and colours of their files. A file is known by its place in `report.files`.

const report = embedded("findings");
const { app, decisions: givenDecisions } = embedded("state");
const COLOURS = 8;

// A passage arrives as its source, its id, and the numbers of two parts that other passages may have too.
for (const doc of report.documents) {
  const whole = ([source, place, sides, id]) => ({ source, id, at: report.parts[place], sides: report.parts[sides] });
  [doc.listed, doc.alternatives] = [doc.listed.map(whole), doc.alternatives.map(whole)];
  doc.passages = [...doc.listed, ...doc.alternatives];
}

// In the app, advice names the form's setting in place of the command's option.
const SETTINGS = { ocr: "“Read scanned pages” ticked, under More settings", meaning: "“Find paraphrases and translations too” ticked" };
const advice = (text) => (app ? text.replace(/(?<=with )--(ocr|meaning)/g, (_, option) => SETTINGS[option]) : text);
for (const doc of report.documents) doc.warnings = doc.warnings.map(advice);
for (const each of report.notChecked) each.cause = advice(each.cause);

const isByMeaning = (passage) => "sentences" in passage.sides;

// Documents come first among the files, so a document's place is the same in both lists.
const isDocument = (file) => file < report.documents.length;
const fileById = new Map(report.files.map(({ id }, file) => [id, file]));
const label = (file) => report.files[file].label;
const fileName = (file) => el("bdi.name", {}, label(file));
const address = (file, source) => `#document-${file + 1}${source === undefined ? "" : `-with-${source + 1}`}`;

function fileLink(file, key) {
  if (!isDocument(file)) return fileName(file);
  return el("a", { href: address(file), "data-key": key && `${key} ${file}` }, fileName(file));
}

const pairKey = (one, other) => Math.min(one, other) * report.files.length + Math.max(one, other);
const links = new Map(report.links.map((link) => [pairKey(link[0], link[1]), link]));

// What is known of two files' direction. `original` is the file whose wording looks closer to it, or null.
function linkOf(one, other) {
  const link = links.get(pairKey(one, other));
  if (!link) return null;
  const part = report.parts[link[2]];
  return { ...part, files: link.slice(0, 2), favoured: link[part.likelier], original: part.decided ? link[part.likelier] : null };
}

// In each document, sources are numbered by how much they match.
function sourceNumber(file, doc) {
  if (doc.numbered !== doc.sources) [doc.numbered, doc.numbers] = [doc.sources, new Map(doc.sources.map((each, place) => [each, place + 1]))];
  return doc.numbers.get(file);
}

const colour = (file, doc) => `c${(sourceNumber(file, doc) - 1) % COLOURS}`;
const badge = (file, doc) => el(`span.badge.${colour(file, doc)}`, {}, String(sourceNumber(file, doc)));

// All the documents of the same author, or this one alone if it has none.
function sameAuthor(doc) {
  const { author } = report.files[doc.file];
  return author ? report.documents.filter((each) => report.files[each.file].author === author) : [doc];
}

function excerpt(text, most = 90) {
  const letters = [...text.slice(0, 4 * most).trim().replace(/\s+/g, " ")];
  if (letters.length <= most) return letters.join("");
  const space = letters.lastIndexOf(" ", most);
  return `${letters.slice(0, space > 0.8 * most ? space : most).join("")}…`;
}
