// Bundles the parts of CodeMirror that the page uses, and collects the licence of each package in the bundle.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const contents = `
export { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
export { lintGutter, setDiagnostics } from "@codemirror/lint";
export { search, searchKeymap } from "@codemirror/search";
export { Annotation, ChangeSet, Compartment, EditorState, Text, Transaction } from "@codemirror/state";
export {
  Decoration, EditorView, ViewPlugin, drawSelection, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers,
} from "@codemirror/view";`;

const { metafile } = buildSync({
  stdin: { contents, resolveDir: "." },
  outfile: "../static/vendor/codemirror.min.js",
  banner: {
    js: "/* CodeMirror 6, MIT licence: see codemirror.LICENSE.txt. Built by ../../codemirror/build.mjs. */",
  },
  bundle: true,
  format: "esm",
  metafile: true,
  minify: true,
});

const folders = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licences = [...folders].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `== ${name} ${version} ==\n\n${readFileSync(`${folder}/LICENSE`, "utf-8").trim()}\n`;
});
writeFileSync("../static/vendor/codemirror.LICENSE.txt", licences.join("\n"));
