import { fill, h } from "../shared/dom.js";
import { findingList, worstFirst } from "../shared/findings.js";
import { makePager } from "../shared/lists.js";
import { highlight } from "./highlight.js";
import { Source, commonEnds } from "./source.js";

// A textarea lays out all of its text at each key, so it is given one page of a long file.
const PAGE_LINES = 1000;

/** One side of the file view: a textarea over coloured, numbered lines, with its diagnostics beneath. */
export class Editor {
  source = new Source(new Uint8Array(), "utf-8");
  format = "tdf";
  #start = 0;
  #shown = [];
  #severities = new Map();
  #rows = h("div.lines", { "aria-hidden": true });
  #pager = makePager("Lines", (step) => this.#turn(step));
  #pane;
  #textarea;
  #scroller;
  #findings;

  constructor(pane, { onEdit, onDownload }) {
    this.#pane = pane;
    this.#findings = h("div.diagnostics", { id: `${pane.id}-findings`, hidden: "" });
    this.#textarea = h("textarea", {
      wrap: "off",
      spellcheck: false,
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      "aria-describedby": this.#findings.id,
      input: () => {
        this.#takeInput();
        onEdit();
      },
      // The sheet grows only after a key is typed; until then the textarea may scroll by itself.
      scroll: () => this.#textarea.scrollTo(0, 0),
    });
    this.#scroller = h("div.scroller", h("div.sheet", this.#rows, this.#textarea));
    pane.append(this.#scroller, this.#pager.element, this.#findings);
    pane.querySelector(".download").addEventListener("click", onDownload);
  }

  /** Show another text, at the same place if it is long enough. */
  load(source, format) {
    if (format !== this.format) this.#draw([]);
    Object.assign(this, { source, format });
    this.#textarea.readOnly = false;
    this.#textarea.ariaLabel = { yaml: "YAML", json: "JSON" }[format] ?? "Game text";
    this.#openPage(this.#start < source.lines.length ? this.#start : 0);
  }

  clear(format) {
    this.load(new Source(new Uint8Array(), "utf-8"), format);
    this.#textarea.readOnly = true; // until a text arrives, its encoding is unknown
    this.report([]);
  }

  /** `stale` says that this side no longer follows the other. */
  setState({ downloadable, stale = false }) {
    this.#pane.querySelector(".download").disabled = !downloadable;
    this.#pane.classList.toggle("stale", stale);
  }

  report(diagnostics) {
    this.#severities = new Map(
      worstFirst(diagnostics)
        .reverse()
        .map((found) => [found.line, found.severity]),
    );
    this.#textarea.ariaInvalid = diagnostics.some((found) => found.severity === "error");
    this.#findings.hidden = !diagnostics.length;
    fill(
      this.#findings,
      diagnostics.length > 0 && findingList(diagnostics, (line, column) => this.goTo(line, column)),
    );
    this.#markRows();
  }

  /** Scroll to a line, counted from 1, and mark it. Returns its index on the page. */
  reveal(line) {
    const index = Math.min(line, this.source.lines.length) - 1;
    if (index < this.#start || index >= this.#start + this.#shown.length)
      this.#openPage(index - (index % PAGE_LINES));
    const row = this.#rows.children[index - this.#start];
    this.#scroller.scrollTo(0, row.offsetTop - this.#scroller.clientHeight / 3);
    row.animate({ backgroundColor: ["#2bb5a066", "transparent"] }, 1500);
    return index - this.#start;
  }

  goTo(line, column = 1) {
    const index = this.reveal(line);
    const lineStart = this.#shown.slice(0, index).reduce((length, text) => length + text.length + 1, 0);
    const caret = lineStart + Math.min(Math.max(column - 1, 0), this.#shown[index].length);
    this.#textarea.setSelectionRange(caret, caret);
    this.#textarea.focus({ preventScroll: true });
    this.#pane.scrollIntoView({ block: "nearest" });
  }

  #turn(step) {
    this.#openPage(step > 0 ? this.#start + this.#shown.length : Math.max(this.#start - PAGE_LINES, 0));
    this.#textarea.setSelectionRange(0, 0);
    this.#scroller.scrollTo(0, 0);
  }

  #openPage(start) {
    this.#start = start;
    const lines = this.source.lines.slice(start, start + PAGE_LINES);
    const text = lines.join("\n");
    if (this.#textarea.value !== text) this.#textarea.value = text; // setting it loses the caret and the undo history
    this.#draw(lines);
  }

  #takeInput() {
    const lines = this.#textarea.value.split("\n");
    this.source.replace(this.#start, this.#shown.length, lines);
    if (lines.length > 2 * PAGE_LINES) this.#openPage(this.#start);
    else this.#draw(lines);
  }

  #draw(lines) {
    const [head, tail] = commonEnds(this.#shown, lines);
    const rows = [...this.#rows.children];
    for (const row of rows.slice(head, rows.length - tail)) row.remove();
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail))
      fresh.append(h("div", highlight(line, this.format)));
    this.#rows.insertBefore(fresh, rows[rows.length - tail] ?? null);
    this.#shown = lines;
    this.#markRows();
    this.#pager.update(this.#start, this.#start + lines.length, this.source.lines.length);
  }

  #markRows() {
    [...this.#rows.children].forEach((row, index) => {
      const line = this.#start + index + 1;
      const severity = this.#severities.get(line) ?? "";
      if (row.dataset.line !== String(line)) row.dataset.line = line;
      if (row.className !== severity) row.className = severity;
    });
  }
}
