import { fill, h } from "../shared/dom.js";
import { filteredList, makePager } from "../shared/lists.js";
import { show } from "../shared/words.js";

const PAGE_ROWS = 100;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

const isBlank = (value) => value == null || value.length === 0;
const compare = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a - b : collator.compare(show(a), show(b));

export const title = (item) => item.name || item.id;

/** A sortable, paged table of things that have a `name` and an `id`. One row is chosen, by a click or the arrow keys. */
class Table {
  #items = [];
  #start = 0;
  #sorted = 0;
  #direction = 1;
  #chosen = null;
  #body = h("tbody", { keydown: (event) => this.#onKey(event) });
  #pager = makePager("Rows", (step) => this.#openPage(this.#start + step * PAGE_ROWS));
  #columns;
  #headers;
  #frame;
  #onChoose;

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

  load(items) {
    const { value } = this.#columns[this.#sorted];
    this.#items = items
      .map((item) => [value(item), item])
      .sort(([a], [b]) => isBlank(a) - isBlank(b) || this.#direction * compare(a, b))
      .map(([, item]) => item);
    for (const header of this.#headers) header.ariaSort = null;
    this.#headers[this.#sorted].ariaSort = this.#direction > 0 ? "ascending" : "descending";
    this.#openPage(0);
    if (!items.includes(this.#chosen)) this.choose(this.#items[0]);
  }

  choose(item) {
    this.#chosen = item;
    this.#markChosen();
    this.#onChoose(item);
  }

  #sortBy(index) {
    // Of numbers, the largest are wanted first.
    this.#direction = index === this.#sorted ? -this.#direction : this.#columns[index].kind === "numeric" ? -1 : 1;
    this.#sorted = index;
    this.load(this.#items);
  }

  #openPage(start) {
    this.#start = start;
    fill(
      this.#body,
      this.#items.slice(start, start + PAGE_ROWS).map((item) => this.#row(item)),
    );
    this.#pager.update(start, start + PAGE_ROWS, this.#items.length);
    this.#frame.scrollTop = 0;
    this.#markChosen();
  }

  #row(item) {
    return h(
      "tr",
      { click: () => this.choose(item) },
      h("th", { scope: "row" }, h("button.link", title(item), " ", item.name && h("code", item.id))),
      this.#columns.slice(1).map(({ value, kind }) => h("td", { class: kind }, show(value(item)))),
    );
  }

  /** The rows are one stop for the Tab key. */
  #markChosen() {
    const buttons = [...this.#body.querySelectorAll("button")];
    const chosen = buttons[this.#items.indexOf(this.#chosen) - this.#start];
    for (const button of buttons) {
      button.tabIndex = button === (chosen ?? buttons[0]) ? 0 : -1;
      button.ariaCurrent = button === chosen ? "true" : null;
    }
  }

  #onKey(event) {
    const index = this.#start + event.target.closest("tr").sectionRowIndex;
    const target = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: this.#items.length - 1 }[event.key];
    if (!this.#items[target]) return;
    event.preventDefault();
    const start = target - (target % PAGE_ROWS);
    if (start !== this.#start) this.#openPage(start);
    this.choose(this.#items[target]);
    this.#body.querySelector("[aria-current]").focus();
  }
}

/**
 * A filter, a table and the chosen row's details. A column is {label, value(item), kind}, and is left out when
 * no item has a value for it. `describe(item, goTo)` makes the details.
 */
export function tableBrowser(noun, items, columns, describe) {
  const detail = h("section.card.detail", { "aria-label": `The chosen ${noun}`, tabindex: 0 });
  const used = columns.filter((column) => items.some((item) => !isBlank(column.value(item))));
  const table = new Table(`${noun}s`, used, (item) => {
    fill(detail, h("h3", title(item)), describe(item, goTo));
    detail.scrollTop = 0;
  });
  function goTo(item) {
    table.choose(item);
    detail.focus();
  }
  const element = h("div.browser", table.element, detail);
  const texts = used.filter((column) => column.kind !== "numeric");
  return filteredList(noun, items, {
    words: (item) => [item.id, item.name, item.description, ...texts.map((column) => column.value(item))],
    render(matches) {
      table.load(matches);
      return element;
    },
  });
}
