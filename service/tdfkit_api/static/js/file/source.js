import { Problem } from "../shared/api.js";

const LF = 10;
const CR = 13;
const STRAY_RETURN = "␍"; // the editor would turn a lone CR into a line break

/** A function from text to bytes. It gives null for text with a character that the encoding lacks. */
function encoderFor(encoding) {
  const decoder = new TextDecoder(encoding);
  const utf8 = new TextEncoder();
  if (decoder.encoding === "utf-8") return (text) => (text.isWellFormed() ? utf8.encode(text) : null);
  const characters = decoder.decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const table = new Map([...characters].map((character, byte) => [character, byte]));
  return (text) => {
    const bytes = [...text].map((character) => table.get(character));
    return bytes.includes(undefined) ? null : Uint8Array.from(bytes);
  };
}

/**
 * A file as it was opened. The editor knows only Unicode and LF, so this keeps each line's own bytes and
 * line end, and writes them back for every line that was not edited.
 */
export class Source {
  /** The text of each line. */
  lines = [];
  #stored = []; // {bytes, ending} for each line
  #newline;
  #hasStrayReturns = false;

  constructor(bytes, encoding, usualNewline = "\n") {
    this.encoding = encoding;
    const texts = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes).split("\n");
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

  /**
   * The file with `lines` as its text. `origins` has, for each, the index of the opened line that it continues.
   * Throws a Problem if a line holds a character that the encoding lacks.
   */
  bytes(lines, origins, encoding = this.encoding) {
    const encode = encoderFor(encoding);
    const contents = lines.map((line, index) => {
      // Enter at the end of a line moves its line end, and so its origin, to the next.
      const kept = [origins[index], origins[index + 1]].find((origin) => this.lines[origin] === line);
      if (kept !== undefined && encoding === this.encoding) return this.#stored[kept].bytes;
      const text = this.#hasStrayReturns ? line.replaceAll(STRAY_RETURN, "\r") : line;
      const bytes = !text.includes("\ufffd") && encode(text);
      if (!bytes) throw unencodable(text, index + 1, encoding, encode);
      return bytes;
    });
    const file = new Uint8Array(contents.reduce((size, content) => size + content.length + 2, 0));
    let size = 0;
    contents.forEach((content, index) => {
      file.set(content, size);
      size += content.length;
      if (index === contents.length - 1) return;
      if ((this.#stored[origins[index]]?.ending ?? this.#newline) === "\r\n") file[size++] = CR;
      file[size++] = LF;
    });
    return file.subarray(0, size);
  }
}

function unencodable(text, line, encoding, encode) {
  const characters = [...text];
  const index = characters.findIndex((character) => character === "\ufffd" || !encode(character));
  const character = characters[index];
  const code = character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  const message =
    character === "\ufffd"
      ? `'${character}' stands for bytes that are not ${encoding} text`
      : `'${character}' (U+${code}) cannot be written in ${encoding}`;
  const hint = "Replace it, or choose another encoding.";
  return new Problem(message, [
    { code: "unencodable", severity: "error", message, hint, line, column: index + 1 },
  ]);
}
