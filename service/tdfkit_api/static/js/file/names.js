const DATA_SUFFIX = /\.(json|ya?ml)$/i;
// What a browser or a file manager adds to a second copy: "A.FBI (1).yaml", "A.FBI - Copy.yaml".
const COPY_MARK = /(\.[a-z]{3})(?: ?\(\d+\)|-\d+|(?: -)? copy(?: \(?\d+\)?)?)+$/i;
const SUFFIX_BY_SECTION = { unitinfo: "fbi", globalheader: "ota", map: "smd" };

/** "yaml" or "json" by the file's name; null for the game's text. */
export function dataFormatOf(name) {
  const suffix = name.match(DATA_SUFFIX)?.[1].toLowerCase();
  return suffix ? suffix.replace("yml", "yaml") : null;
}

/** The same by a text's first line that is no comment. */
export function guessFormat(text) {
  const first = text.match(/^\s*([^\s#].*)/m)?.[1] ?? "";
  return first.startsWith("{") ? "json" : /^[^/[<=]+:(\s|$)/.test(first) && !/\s"/.test(first) ? "yaml" : null;
}

/** A name that the game would load. Where the opened file's has no extension, the converted `document` tells one. */
export function gameFileName(opened, { nodes, dialect }) {
  const name = opened.replace(DATA_SUFFIX, "").replace(COPY_MARK, "$1");
  if (/\.[a-z]\w{1,3}$/i.test(name) || !nodes) return name;
  if (dialect === "trainz") return `${name || "config"}.txt`;
  const first = nodes.find((node) => node.type === "section")?.name.toLowerCase();
  return `${name || "untitled"}.${Object.hasOwn(SUFFIX_BY_SECTION, first) ? SUFFIX_BY_SECTION[first] : "tdf"}`;
}
