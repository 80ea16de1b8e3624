// Colour is a reading aid, worked out line by line. Only the server says what a text means.
import { Decoration, ViewPlugin } from "../../vendor/codemirror.min.js";

const LONGEST_COLOURED = 400;

const PATTERNS = {
  tdf: /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))|(?<section>(?<=^[\s{}]*)\[[^\]]*\])|(?<key>[^\s=;{}/]+(?=\s*=))|(?<number>(?<==\s*)-?[\d.]+(?=\s*;))/g,
  acs: /(?<key>(?<=^\s*)[^\s{}"]+(?=\s+[^\s{]))|(?<section>(?<=^\s*)[^\s{}"]+)|"[^"]*"|(?<number><[^>]*>|(?<=\s)-?[\d.,-]+\s*$)/g,
  yaml: /(?<section>(?<=^\s*)[^\s#][^:#]*(?=:\s*(?:#|$)))|(?<key>(?<=^\s*)[^\s#][^:#]*(?=: ))|"[^"]*"|'[^']*'|(?<comment>(?<=^|\s)#.*)|(?<number>(?<=: )-?[\d.]+(?=\s+#|$))/g,
  json: /(?<key>"(?:\\.|[^"\\])*"(?=\s*:))|"(?:\\.|[^"\\])*"|(?<number>-?\d+|true|false)/g,
};

const MARKS = Object.fromEntries(
  ["comment", "section", "key", "number"].map((kind) => [kind, Decoration.mark({ class: `token-${kind}` })]),
);

function colourVisibleLines({ state, viewport }, format) {
  const marks = [];
  for (let offset = viewport.from; offset <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(offset);
    for (const match of text.length > LONGEST_COLOURED ? [] : text.matchAll(PATTERNS[format])) {
      const kind = Object.keys(match.groups).find((name) => match.groups[name]);
      if (kind) marks.push(MARKS[kind].range(from + match.index, from + match.index + match[0].length));
    }
    offset = to + 1;
  }
  return Decoration.set(marks);
}

/** The CodeMirror extension that colours a format. */
export const highlighter = (format) =>
  ViewPlugin.define(
    (view) => ({
      marks: colourVisibleLines(view, format),
      update(update) {
        if (update.docChanged || update.viewportChanged) this.marks = colourVisibleLines(view, format);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
