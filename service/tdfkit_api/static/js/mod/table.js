import { fill, h } from "../shared/dom.js";
import { makePager } from "../shared/lists.js";
import { show } from "../shared/words.js";
import { title } from "./links.js";

const PAGE_ROWS = 100;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

export const isBlank = (value) => value == null || value.length === 0;
export const isEditable = (item) => !item.from_base && !/\.lua$/i.test(item.file);
const compare = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a - b : collator.compare(show(a), show(b));

/**
 * A sortable, paged table of things that have a `name` and an `id`. One row is chosen, by a click or the arrow keys.
 * A column is {label, value(item), kind}, and has a `key` if it can be edited.
 */
export class Table {
  chosen = null;
  #items = [];
  #start = 0;
  #sorted = 0;
  #direction = 1;
  #makeInput = null;
  #body = h("tbody", { keydown: (event) => this.#onKey(event) });
  #pager = makePager("Rows", (step) => this.#openPage(this.#start + step * PAGE_ROWS));
  #columns;
  #headers;
  #frame;
  #onChoose;

  /** `onChoose(item, how)` gets "click" or "key" when the user chose. */
  constructor(label, columns, onChoose) {
    this.#columns = [{ label: "Name", value: title }, ...columns];
    this.#onChoose = onChoose;
    this.#headers = this.#columns.map((column, index) =>
      h(
        "th",
        { scope: "col", class: column.kind },
        h("button.link", { click: () => this.#sortBy(index) }, column.label),
      ),
    );
    this.#frame = h(
      "div.table-frame",
      h("table.sortable", { "aria-label": label }, h("thead", h("tr", this.#headers)), this.#body),
    );
    this.element = h("div.card", this.#frame, this.#pager.element);
  }

  /** The items in `first` stand above the others, and the top one of them is chosen. */
  load(items, first = new Set()) {
    const { value } = this.#columns[this.#sorted];
    this.#items = items
      .map((item) => [value(item), item])
      .sort(
        ([a, x], [b, y]) =>
          first.has(y) - first.has(x) || isBlank(a) - isBlank(b) || this.#direction * compare(a, b),
      )
      .map(([, item]) => item);
    for (const header of this.#headers) header.ariaSort = null;
    this.#headers[this.#sorted].ariaSort = this.#direction > 0 ? "ascending" : "descending";
    this.#openPage(0);
    if (first.size || !items.includes(this.chosen)) this.choose(this.#items[0]);
  }

  /** With `makeInput(item, key, value, label)`, each figure that is written in a file becomes an input. */
  edit(makeInput) {
    this.#makeInput = makeInput;
    this.#drawRows();
  }

  choose(item, how) {
    this.chosen = item;
    const index = this.#items.indexOf(item);
    if (index < this.#start || index >= this.#start + PAGE_ROWS) this.#openPage(index - (index % PAGE_ROWS));
    this.#markChosen();
    if (!how)
      this.#frame.scrollTop = this.#body.rows[index - this.#start].offsetTop - this.#frame.clientHeight / 3;
    this.#onChoose(item, how);
  }

  focusChosen() {
    this.#body.querySelector("button[tabindex='0']").focus();
  }

  #sortBy(index) {
    // Of numbers, the largest are wanted first.
    this.#direction = index === this.#sorted ? -this.#direction : this.#columns[index].kind === "numeric" ? -1 : 1;
    this.#sorted = index;
    this.load(this.#items);
  }

  #openPage(start) {
    this.#start = start;
    this.#drawRows();
    this.#pager.update(start, start + PAGE_ROWS, this.#items.length);
    this.#frame.scrollTop = 0;
  }

  #drawRows() {
    fill(
      this.#body,
      this.#items.slice(this.#start, this.#start + PAGE_ROWS).map((item) => this.#row(item)),
    );
    this.#markChosen();
  }

  #row(item) {
    const cell = ({ label, key, value }) =>
      this.#makeInput && key && isEditable(item)
        ? this.#makeInput(item, key, value(item), `${label} of ${item.id}`)
        : show(value(item));
    const picture = item.picture && h("img", { src: item.picture, alt: "", width: 36, height: 36 });
    return h(
      "tr",
      {
        click: (event) => event.target.matches("input") || this.choose(item, "click"),
        focusin: (event) => event.target.matches("input") && this.choose(item, "key"),
      },
      h(
        "th",
        { scope: "row" },
        h("button.link", picture, h("span", title(item), " ", item.name && h("code", item.id))),
      ),
      this.#columns.slice(1).map((column) => h("td", { class: column.kind }, cell(column))),
    );
  }

  /** The rows are one stop for the Tab key, followed by the chosen row's inputs. */
  #markChosen() {
    const rows = [...this.#body.rows];
    const chosen = rows[this.#items.indexOf(this.chosen) - this.#start];
    for (const row of rows) {
      for (const control of row.querySelectorAll("button, input"))
        control.tabIndex = row === (chosen ?? rows[0]) ? 0 : -1;
      row.querySelector("button").ariaCurrent = row === chosen ? "true" : null;
    }
  }

  /** As in a spreadsheet, the arrows and Enter lead from an input to the one above or below. */
  #onKey(event) {
    const cell = event.target.closest("th, td");
    const index = this.#start + cell.parentElement.sectionRowIndex;
    const more = cell.cellIndex ? { Enter: index + 1 } : { Home: 0, End: this.#items.length - 1 };
    const target = { ArrowUp: index - 1, ArrowDown: index + 1, ...more }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (!this.#items[target]) return;
    const column = cell.cellIndex;
    this.choose(this.#items[target], "key");
    const input = this.#body.rows[target - this.#start].cells[column].querySelector("input");
    if (!input) return this.focusChosen();
    input.focus();
    input.select();
  }
}
