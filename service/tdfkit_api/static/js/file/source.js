import { Problem } from "../shared/api.js";

const LF = 10;
const CR = 13;
const STRAY_RETURN = "␍"; // a textarea would turn a lone CR into a line break

/** The lengths of the run that two lists start with, and of the run that they end with. */
export function commonEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (tail < most - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail];
}

/**
 * A file as editable lines. A textarea knows only Unicode and LF, so each line keeps its own bytes and
 * its own ending until it is edited.
 */
export class Source {
  /** The text of each line. */
  lines = [];
  #stored = []; // {bytes, ending} for each line; `bytes` is null once it is edited
  #decoder;
  #table = null; // character -> byte, for a single-byte encoding
  #newline;
  #hasStrayReturns = false;

  constructor(bytes, encoding, usualNewline = "\n") {
    this.encoding = encoding;
    this.#decoder = new TextDecoder(encoding, { ignoreBOM: true });
    if (this.#decoder.encoding !== "utf-8") {
      const characters = this.#decoder.decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
      this.#table = new Map([...characters].map((character, byte) => [character, byte]));
    }
    const texts = this.#decoder.decode(bytes).split("\n");
    let start = 0;
    for (const text of texts) {
      const found = bytes.indexOf(LF, start);
      const end = found < 0 ? bytes.length : found;
      const returns = Number(found > start && bytes[found - 1] === CR);
      const content = text.slice(0, text.length - returns);
      this.#hasStrayReturns ||= content.includes("\r");
      this.lines.push(content.replaceAll("\r", STRAY_RETURN));
      this.#stored.push({
        bytes: bytes.subarray(start, end - returns),
        ending: found < 0 ? null : returns ? "\r\n" : "\n",
      });
      start = end + 1;
    }
    const crlf = this.#stored.filter((line) => line.ending === "\r\n").length;
    this.#newline = texts.length === 1 ? usualNewline : 2 * crlf >= texts.length - 1 ? "\r\n" : "\n";
  }

  get lineEnds() {
    return this.#newline === "\n" ? "LF" : "CRLF";
  }

  /** Put `lines` in place of the `count` lines from `start`. */
  replace(start, count, lines) {
    const [head, tail] = commonEnds(this.lines.slice(start, start + count), lines);
    const [from, to] = [start + head, start + count - tail];
    const fresh = lines.slice(head, lines.length - tail);
    const old = this.#stored.slice(from, to);
    const stored = fresh.map((text, index) =>
      old[index] && text === this.lines[from + index] ? old[index] : { bytes: null, ending: old[index]?.ending },
    );
    this.lines = this.lines.slice(0, from).concat(fresh, this.lines.slice(to));
    this.#stored = this.#stored.slice(0, from).concat(stored, this.#stored.slice(to));
  }

  /** The file. Throws a Problem if a line holds a character that the encoding lacks. */
  bytes() {
    const contents = this.#stored.map((line, index) => (line.bytes ??= this.#encode(index)));
    const file = new Uint8Array(contents.reduce((size, content) => size + content.length + 2, 0));
    let size = 0;
    contents.forEach((content, index) => {
      file.set(content, size);
      size += content.length;
      if (index === contents.length - 1) return;
      if ((this.#stored[index].ending ?? this.#newline) === "\r\n") file[size++] = CR;
      file[size++] = LF;
    });
    return file.subarray(0, size);
  }

  #encode(index) {
    const line = this.lines[index];
    const text = this.#hasStrayReturns ? line.replaceAll(STRAY_RETURN, "\r") : line;
    const characters = [...text];
    const column = characters.findIndex(
      (character) => character === "\ufffd" || !(this.#table?.has(character) ?? character.isWellFormed()),
    );
    if (column < 0) {
      return this.#table
        ? Uint8Array.from(characters, (character) => this.#table.get(character))
        : new TextEncoder().encode(text);
    }
    const character = characters[column];
    const code = character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
    const message =
      character === "\ufffd"
        ? `'${character}' stands for bytes that are not ${this.encoding} text`
        : `'${character}' (U+${code}) cannot be written in ${this.encoding}`;
    const hint = "Replace or remove it.";
    throw new Problem(message, [
      { code: "unencodable", severity: "error", message, hint, line: index + 1, column: column + 1 },
    ]);
  }
}
