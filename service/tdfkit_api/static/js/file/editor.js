import * as cm from "../../vendor/codemirror.min.js";
import { fill, h } from "../shared/dom.js";
import { findingList } from "../shared/findings.js";
import { highlighter } from "./highlight.js";
import { Source } from "./source.js";

const LABELS = { yaml: "YAML", json: "JSON" };
const MOST_MARKS = 1000;
const VALUE_END = /\/\/|\/\*|[;}]|\s\w+\s*=/; // a comment, a brace or the next key
const fromServer = cm.Annotation.define();

const BASICS = [
  cm.EditorView.cspNonce.of(document.querySelector("meta[name=style-nonce]").content),
  cm.lineNumbers(),
  cm.lintGutter(),
  cm.history(),
  cm.drawSelection(),
  cm.highlightActiveLine(),
  cm.highlightSpecialChars(),
  cm.search({ top: true }),
  cm.keymap.of([
    { key: "Enter", run: (view) => view.state.readOnly || cm.insertNewlineKeepIndent(view) },
    ...cm.defaultKeymap,
    ...cm.historyKeymap,
    ...cm.searchKeymap,
  ]),
  // A dropped file is opened by the page, rather than pasted into the text.
  cm.EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.types.includes("Files") }),
];

/** The one change that turns the text `before` into `after`, with their common start and end left out. */
function smallestChange(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** One side of the file view: a CodeMirror editor over a Source, with its diagnostics beneath. */
export class Editor {
  source;
  format;
  #loaded; // the document as `source` has it
  #edits; // all that was typed since, as one ChangeSet
  #language = new cm.Compartment();
  #lock = new cm.Compartment();
  #view;
  #pane;
  #findings;
  #onEdit;

  constructor(pane, { onEdit, onDownload, onUnlock }) {
    this.#pane = pane;
    this.#onEdit = onEdit;
    this.#findings = h("div.diagnostics", { id: `${pane.id}-findings`, hidden: "" });
    this.#view = new cm.EditorView({ parent: pane, extensions: BASICS });
    pane.append(this.#findings);
    pane.querySelector(".download").addEventListener("click", onDownload);
    pane.querySelector(".unlock").addEventListener("click", onUnlock);
  }

  get lines() {
    return this.#view.state.doc.toJSON();
  }

  /** The file as it now stands. Throws a Problem if the encoding cannot hold it. */
  bytes(encoding) {
    return this.source.bytes(this.lines, this.#origins(), encoding);
  }

  /** Start again with a new text, and no undo history. */
  open(source, format) {
    const extensions = [
      BASICS,
      this.#language.of(this.#languageFor(format)),
      this.#lock.of([]),
      cm.EditorView.updateListener.of((update) => this.#noteEdits(update)),
    ];
    this.#view.setState(cm.EditorState.create({ doc: cm.Text.of(source.lines), extensions }));
    this.#adopt(source, format);
    this.report([]);
  }

  clear(format) {
    this.open(new Source(new Uint8Array(), "utf-8"), format);
  }

  /** Show a newer version of the text. The caret, the scroll position and the undo history stay. */
  update(source, format) {
    if (!this.#view.state.doc.length || (format !== this.format && format in LABELS))
      return this.open(source, format);
    this.#view.dispatch({
      changes: smallestChange(this.#view.state.doc.toString(), source.lines.join("\n")),
      effects: this.#language.reconfigure(this.#languageFor(format)),
      annotations: [fromServer.of(true), cm.Transaction.addToHistory.of(false)],
    });
    this.#adopt(source, format);
  }

  /** As if it were typed. */
  insert(text) {
    this.#view.dispatch(this.#view.state.replaceSelection(text));
    this.goTo(1);
  }

  /** `state` is "ready"; "waiting" for the other side's edits; or "stale", when those could not be converted. */
  setState(state) {
    this.#pane.dataset.state = state;
    const locked = state !== "ready";
    this.#pane.querySelector(".download").disabled = locked;
    if (locked !== this.#view.state.readOnly)
      this.#view.dispatch({ effects: this.#lock.reconfigure(cm.EditorState.readOnly.of(locked)) });
  }

  report(diagnostics) {
    const marks = diagnostics
      .filter((found) => found.line)
      .slice(0, MOST_MARKS)
      .map(({ line, column, severity, message }) => {
        const from = this.#position(line, column);
        const to = this.#view.state.doc.lineAt(from).to;
        return { from, to, message, severity: severity === "note" ? "info" : severity };
      });
    this.#view.dispatch(cm.setDiagnostics(this.#view.state, marks));
    this.#findings.hidden = !diagnostics.length;
    fill(
      this.#findings,
      diagnostics.length > 0 &&
        findingList(diagnostics, (found) => this.goTo(found.line, this.#caretColumn(found))),
    );
  }

  /** Put the caret at a line and column, counted from 1, and scroll there. */
  reveal(line, column = 1) {
    const anchor = this.#position(line, column);
    this.#view.dispatch({ selection: { anchor } });
    // CodeMirror's own scrolling would move the whole page too, which on a phone hides what was tapped.
    this.#view.scrollDOM.scrollTo(0, this.#view.lineBlockAt(anchor).top - this.#view.scrollDOM.clientHeight / 4);
  }

  goTo(line, column = 1) {
    this.reveal(line, column);
    this.#view.focus();
    this.#view.dispatch({ scrollIntoView: true });
  }

  #position(line, column) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
  }

  /** A missing semicolon is reported at its value's start, but is typed at the value's end. */
  #caretColumn({ code, line, column }) {
    if (code !== "missing-semicolon") return column;
    const { doc } = this.#view.state;
    const from = this.#position(line, column);
    return column + [...doc.sliceString(from, doc.lineAt(from).to).split(VALUE_END)[0].trimEnd()].length;
  }

  #languageFor(format) {
    const attributes = { "aria-label": LABELS[format] ?? "Game text", "aria-describedby": this.#findings.id };
    return [highlighter(format), cm.EditorView.contentAttributes.of(attributes)];
  }

  #adopt(source, format) {
    Object.assign(this, { source, format });
    this.#loaded = this.#view.state.doc;
    this.#edits = cm.ChangeSet.empty(this.#loaded.length);
  }

  #noteEdits(update) {
    if (!update.docChanged || update.transactions.some((step) => step.annotation(fromServer))) return;
    this.#edits = this.#edits.compose(update.changes);
    this.#onEdit();
  }

  /** For each line, the index of the loaded line whose line end it has; undefined for a new line. */
  #origins() {
    const { doc } = this.#view.state;
    const origins = [];
    let next = 0; // the first loaded line that has no place yet
    const keepUpTo = (end) => {
      while (next < end) origins.push(next++);
    };
    this.#edits.iterChangedRanges((fromOld, toOld, fromNew, toNew) => {
      const [first, last] = [fromOld, toOld].map((offset) => this.#loaded.lineAt(offset).number - 1);
      const breaks = doc.lineAt(toNew).number - doc.lineAt(fromNew).number;
      keepUpTo(first);
      for (let index = first; index < first + breaks; index++) origins.push(index < last ? index : undefined);
      next = last;
    });
    keepUpTo(this.#loaded.lines);
    return origins;
  }
}
