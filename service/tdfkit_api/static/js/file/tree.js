import { fill, h } from "../shared/dom.js";
import { show } from "../shared/words.js";

const ROW_HEIGHT = 26; // as in file.css
const OPEN_UP_TO = 200; // a section with more entries than this begins closed
const LONGEST_VALUE = 120;

const entries = (nodes) => nodes.filter((node) => node.type === "section" || node.type === "field");

/** An ARIA tree over a lossless document's nodes. Only the rows in view exist, so its size does not matter. */
export class SectionTree {
  nodes = [];
  #rows = [];
  #toggled = new Map(); // by a section's place, so that it stays open or closed through edits
  #active = 0;
  #canvas = h("div", { role: "none" });
  #element;
  #onChoose;

  /** `onChoose(node, edit)` is called for a click, and with `edit` for Enter or a double click. */
  constructor(element, onChoose) {
    this.#element = element;
    this.#onChoose = onChoose;
    element.append(this.#canvas);
    element.addEventListener("scroll", () => this.#draw());
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("click", (event) => this.#onClick(event));
    new ResizeObserver(() => this.#draw()).observe(element);
  }

  clear() {
    this.#toggled.clear();
    this.load([]);
  }

  load(nodes) {
    this.nodes = nodes;
    this.#rows = [];
    this.#addRows(entries(nodes), "", 1, 0);
    this.#active = Math.max(Math.min(this.#active, this.#rows.length - 1), 0);
    this.#canvas.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    this.#draw();
  }

  #addRows(siblings, parentKey, level, parent) {
    let sections = 0;
    siblings.forEach((node, index) => {
      const row = {
        node,
        level,
        parent: level > 1 ? parent : this.#rows.length,
        position: index + 1,
        size: siblings.length,
      };
      this.#rows.push(row);
      if (!node.nodes) return;
      const children = entries(node.nodes);
      row.key = `${parentKey}/${sections++}`;
      row.count = children.length;
      row.open = this.#toggled.get(row.key) ?? Math.max(children.length, siblings.length) <= OPEN_UP_TO;
      if (row.open) this.#addRows(children, row.key, level + 1, this.#rows.length - 1);
    });
  }

  #draw() {
    const first = Math.max(Math.floor(this.#element.scrollTop / ROW_HEIGHT) - 10, 0);
    const count = Math.ceil(this.#element.clientHeight / ROW_HEIGHT) + 20;
    const indexes = new Set([...Array.from({ length: count }, (_, offset) => first + offset), this.#active]);
    const present = [...indexes].filter((index) => index < this.#rows.length).sort((a, b) => a - b);
    fill(
      this.#canvas,
      present.map((index) => this.#item(index)),
    );
    if (present.length) this.#element.setAttribute("aria-activedescendant", `tree-row-${this.#active}`);
    else this.#element.removeAttribute("aria-activedescendant");
  }

  #item(index) {
    const { node, level, position, size, open, count } = this.#rows[index];
    const attributes = {
      id: `tree-row-${index}`,
      role: "treeitem",
      "data-index": index,
      "aria-level": level,
      "aria-posinset": position,
      "aria-setsize": size,
      "aria-expanded": open,
      "aria-selected": index === this.#active,
    };
    const item = node.nodes
      ? h("div", attributes, h("span.token-section", node.name), " ", h("span.muted", show(count)))
      : h("div", attributes, h("span.token-key", node.name), " ", node.value.slice(0, LONGEST_VALUE));
    item.style.top = `${index * ROW_HEIGHT}px`;
    item.style.setProperty("--level", level);
    return item;
  }

  #toggle(row) {
    if (!row.key) return;
    this.#toggled.set(row.key, !row.open);
    this.load(this.nodes);
  }

  #move(index) {
    this.#active = Math.min(Math.max(index, 0), this.#rows.length - 1);
    const top = this.#active * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.#element;
    this.#element.scrollTop = Math.min(Math.max(scrollTop, top + ROW_HEIGHT - clientHeight), top);
    this.#draw();
  }

  #onClick(event) {
    const item = event.target.closest("[data-index]");
    if (!item) return;
    this.#move(Number(item.dataset.index));
    const row = this.#rows[this.#active];
    this.#toggle(row);
    this.#onChoose(row.node, event.detail === 2 && !row.key);
  }

  #onKey(event) {
    const row = this.#rows[this.#active];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(this.#element.clientHeight / ROW_HEIGHT);
    const action = {
      ArrowDown: () => this.#move(this.#active + 1),
      ArrowUp: () => this.#move(this.#active - 1),
      PageDown: () => this.#move(this.#active + page),
      PageUp: () => this.#move(this.#active - page),
      Home: () => this.#move(0),
      End: () => this.#move(Infinity),
      ArrowRight: () => (row.open ? row.count && this.#move(this.#active + 1) : this.#toggle(row)),
      ArrowLeft: () => (row.open ? this.#toggle(row) : this.#move(row.parent)),
      " ": () => this.#toggle(row),
      Enter: () => this.#onChoose(row.node, true),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
