// Browsers let every local page read what a report file stores, and a student may hand in such a page.
// So names and notes are stored encrypted, under a key that it takes two of the check's documents to get.

const IV_BYTES = 12;
const PARTNERS = 3; // each document opens the key together with any of so many others
const MOST_LOCKS = 120; // all reports share the storage's few megabytes

const toBytes = (text) => new TextEncoder().encode(text);
const toBase64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const hashOf = async (text) => toBase64(await crypto.subtle.digest("SHA-256", toBytes(text)));
const keyOf = async (secret) => crypto.subtle.importKey("raw", await crypto.subtle.digest("SHA-256", toBytes(secret)), "AES-GCM", false, ["encrypt", "decrypt"]);

async function encrypt(secret, text) {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  return toBase64(iv) + toBase64(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyOf(secret), toBytes(text)));
}

async function decrypt(secret, box) {
  const bytes = Uint8Array.from(atob(box), (letter) => letter.charCodeAt(0));
  const cipher = { name: "AES-GCM", iv: bytes.slice(0, IV_BYTES) };
  return new TextDecoder().decode(await crypto.subtle.decrypt(cipher, await keyOf(secret), bytes.slice(IV_BYTES)));
}

const textById = new Map(report.documents.map((doc) => [report.files[doc.file].id, doc.text]));
const secretOf = async (...ids) => (await Promise.all(ids.map((id) => hashOf(textById.get(id))))).join(" ");
let ownKey = null;

// The key, and a lock on it for pairs of documents, each by their places among `ids`. Copies of one text make no pair.
async function newKey(ids) {
  const key = toBase64(crypto.getRandomValues(new Uint8Array(32)));
  const places = [...new Map(ids.map((id, at) => [textById.get(id), at])).values()];
  const steps = Array.from({ length: Math.min(PARTNERS, Math.max(1, places.length - 1)) }, (_, step) => step + 1);
  const all = places.flatMap((one, at) => steps.map((step) => [one, places[(at + step) % places.length]]));
  const pairs = all.filter((_, at) => at % Math.ceil(all.length / MOST_LOCKS) === 0);
  const locks = await Promise.all(pairs.map(async ([one, other]) => [one, other, await encrypt(await secretOf(ids[one], ids[other]), key)]));
  return { key, locks };
}

// An entry for the browser's storage, with its decisions' words taken out and encrypted.
async function sealed(entry) {
  const { key, locks } = await (ownKey ??= newKey(entry.documents));
  const words = await encrypt(key, JSON.stringify(entry.decisions.map(({ about, note }) => ({ about, note }))));
  return { ...entry, decisions: entry.decisions.map((each) => ({ ...each, about: "made in another report, which has any note", note: "" })), locks, words };
}

// The entry with its words put back, if this report has the documents for it.
async function unsealed(entry) {
  const idsOf = (lock) => lock.slice(0, 2).map((at) => entry.documents[at]);
  const lock = entry.locks?.find((each) => idsOf(each).every((id) => textById.has(id)));
  if (!lock) return entry;
  const words = JSON.parse(await decrypt(await decrypt(await secretOf(...idsOf(lock)), lock[2]), entry.words));
  return { ...entry, decisions: entry.decisions.map((each, at) => ({ ...each, ...words[at] })) };
}
