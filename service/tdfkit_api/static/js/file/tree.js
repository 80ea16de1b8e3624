import { fill, h } from "../shared/dom.js";
import { show } from "../shared/words.js";

const ROW_HEIGHT = 26; // as in file.css
const FEW_SECTIONS = 3; // with more beside it, a section begins closed
const LONGEST_VALUE = 120;

const entries = (nodes) => nodes.filter((node) => node.type === "section" || node.type === "field");

const matches = (node, query) => `${node.name} ${node.value ?? ""}`.toLowerCase().includes(query);
const holds = (node, query) =>
  matches(node, query) || entries(node.nodes ?? []).some((child) => holds(child, query));

/** An ARIA tree over a lossless document's nodes. Only the rows in view exist, so its size does not matter. */
export class SectionTree {
  nodes = [];
  #rows = [];
  #toggled = new Map(); // by a section's place, so that it stays open or closed through edits
  #query = "";
  #active = 0;
  #canvas = h("div", { role: "none" });
  #element;
  #onChoose;

  /** `onChoose(path, edit)` gets the nodes down to the chosen one, and `edit` for Enter or a double click. */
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
    this.nodes = [];
    this.filter("");
  }

  /** Show only the entries whose name or value holds `query`, with the sections around them. */
  filter(query) {
    this.#query = query.trim().toLowerCase();
    this.#toggled.clear();
    this.#active = this.#element.scrollTop = 0;
    this.load(this.nodes);
  }

  focus() {
    this.#element.focus();
    if (this.#rows.length) this.#choose(false);
  }

  load(nodes) {
    this.nodes = nodes;
    this.#rows = [];
    this.#addRows(entries(nodes), null, this.#query);
    this.#active = Math.max(Math.min(this.#active, this.#rows.length - 1), 0);
    this.#canvas.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    this.#draw();
  }

  #addRows(siblings, parent, query) {
    const sections = siblings.filter((node) => node.nodes);
    const keys = new Map(sections.map((node, index) => [node, `${parent?.key}/${index}`]));
    const shown = query ? siblings.filter((node) => holds(node, query)) : siblings;
    shown.forEach((node, index) => {
      const path = [...(parent?.path ?? []), node];
      const row = { node, path, parent, index: this.#rows.length, position: index + 1, size: shown.length };
      this.#rows.push(row);
      if (!node.nodes) return;
      const children = entries(node.nodes);
      const inner = matches(node, query) ? "" : query; // a section that matches shows all its entries
      row.key = keys.get(node);
      row.count = children.length;
      row.open = this.#toggled.get(row.key) ?? (Boolean(inner) || (!query && sections.length <= FEW_SECTIONS));
      if (row.open) this.#addRows(children, row, inner);
    });
  }

  #choose(edit) {
    this.#onChoose(this.#rows[this.#active].path, edit);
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
    const { node, path, position, size, open, count } = this.#rows[index];
    const level = path.length;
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
    this.#choose(false);
  }

  #onClick(event) {
    const item = event.target.closest("[data-index]");
    if (!item) return;
    this.#move(Number(item.dataset.index));
    const row = this.#rows[this.#active];
    this.#toggle(row);
    if (event.detail === 2 && !row.key) this.#choose(true);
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
      ArrowLeft: () => (row.open ? this.#toggle(row) : this.#move((row.parent ?? row).index)),
      " ": () => this.#toggle(row),
      Enter: () => this.#choose(true),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
