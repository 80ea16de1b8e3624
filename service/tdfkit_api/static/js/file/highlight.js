// Colour is a reading aid, worked out line by line. Only the server says what a text means.
import { h } from "../shared/dom.js";

const LONGEST_COLOURED = 400;

const PATTERNS = {
  tdf: /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))|(?<section>(?<=^[\s{}]*)\[[^\]]*\])|(?<key>[^\s=;{}/]+(?=\s*=))|(?<number>(?<==\s*)-?[\d.]+(?=\s*;))/g,
  acs: /(?<key>(?<=^\s*)[^\s{}"]+(?=\s+[^\s{]))|(?<section>(?<=^\s*)[^\s{}"]+)|"[^"]*"|(?<number><[^>]*>|(?<=\s)-?[\d.,-]+\s*$)/g,
  yaml: /(?<section>(?<=^\s*)[^\s#][^:#]*(?=:\s*(?:#|$)))|(?<key>(?<=^\s*)[^\s#][^:#]*(?=: ))|"[^"]*"|'[^']*'|(?<comment>(?<=^|\s)#.*)|(?<number>(?<=: )-?[\d.]+(?=\s+#|$))/g,
  json: /(?<key>"(?:\\.|[^"\\])*"(?=\s*:))|"(?:\\.|[^"\\])*"|(?<number>-?\d+|true|false)/g,
};

/** A line as strings and coloured spans. */
export function highlight(line, format) {
  if (line.length > LONGEST_COLOURED) return [line];
  const parts = [];
  let end = 0;
  for (const match of line.matchAll(PATTERNS[format])) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    if (!kind) continue;
    parts.push(line.slice(end, match.index), h(`span.token-${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, line.slice(end)];
}
