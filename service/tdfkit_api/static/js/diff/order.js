import { stem } from "../shared/downloads.js";

const OLD = /^(old(er)?|before|orig(inal)?|prev(ious)?|bak|backup|base|stock|vanilla|retail)$/;
const NEW = /^(new(er)?|after|fix(ed)?|final|latest|updated?|patched|edited|modified|changed)$/;
const EARLY = /^(alpha|beta|rc|pre|dev|test|wip)$/;

/** What a name says of its age: -1, 0 or 1 by its words, then its numbers. "1.2-beta3" comes before "1.2". */
function clues(upload) {
  const name = (/\.(bak|old|orig|new)$/i.test(upload.name) ? upload.name : stem(upload)).replace(
    /([a-z])([A-Z])/g,
    "$1 $2",
  );
  const tokens = name.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  const count = (pattern) => tokens.filter((token) => pattern.test(token)).length;
  const version = tokens.filter((token) => /^\d/.test(token) || EARLY.test(token));
  return [count(NEW) - count(OLD), ...version.map((token) => (EARLY.test(token) ? -1 : Number(token) + 1))];
}

/** Two uploads as [old, new]. A drop gives them in no reliable order, so their names tell, or else their dates. */
export function oldestFirst(a, b) {
  const [first, second] = [clues(a), clues(b)];
  const byName = Array.from(
    { length: first.length + second.length },
    (_, index) => (first[index] ?? 0) - (second[index] ?? 0),
  );
  const [nameA, nameB] = [a, b].map((upload) => stem(upload).toLowerCase());
  const isCopy = nameA.startsWith(nameB) - nameB.startsWith(nameA); // "mod" and "mod nerfed"
  const order = [...byName, isCopy, a.lastModified - b.lastModified, nameA.localeCompare(nameB)].find(Boolean);
  return order > 0 ? [b, a] : [a, b];
}
