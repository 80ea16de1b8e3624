import { setAddress } from "../shared/address.js";
import { fill, h } from "../shared/dom.js";
import { filteredList } from "../shared/lists.js";
import { title } from "./links.js";
import { isBlank, isEditable, Table } from "./table.js";

const stacked = matchMedia("(max-width: 62rem)"); // as in reports.css: the details are below the table

function editingTools(table, items, { makeInput, downloadSheet }) {
  const toggle = h("button", { "aria-pressed": false }, "Edit figures");
  toggle.addEventListener("click", () => {
    toggle.ariaPressed = toggle.ariaPressed !== "true";
    table.edit(toggle.ariaPressed === "true" ? makeInput : null);
  });
  const sheet = (format) => h("button", { click: () => downloadSheet(format) }, `Sheet (.${format})`);
  return h("div.actions", items.some(isEditable) && toggle, sheet("xlsx"), sheet("csv"));
}

/**
 * A filter, a table and the chosen row's details, as {element, goTo(id)}. `parts` has `columns`, `describe(item)`
 * for the details, and optionally `sides(item)`, `makeInput` and `downloadSheet`.
 */
export function tableBrowser(noun, items, parts) {
  const { columns, describe, sides = () => [] } = parts;
  const detail = h("section.card.detail", { "aria-label": `The chosen ${noun}`, tabindex: 0 });
  const used = columns.filter((column) => items.some((item) => !isBlank(column.value(item))));
  const back = h("button.link.back", { click: () => table.focusChosen() }, "↑ Back to the list");
  const table = new Table(`${noun}s`, used, (item, how) => {
    const picture = item.picture && h("img.picture", { src: item.picture, alt: `Picture of ${title(item)}` });
    fill(detail, back, picture, h("h3", title(item)), item.name && h("code.muted", item.id), describe(item));
    detail.scrollTop = 0;
    if (how) setAddress(["mod", `${noun}s`, item.id], { replace: true });
    if (how === "click" && stacked.matches) showDetail();
  });
  function showDetail() {
    detail.focus({ preventScroll: true });
    detail.scrollIntoView({ block: stacked.matches ? "start" : "nearest" });
  }
  const both = h("div.browser", table.element, detail);
  const texts = used.filter((column) => !column.kind);
  const list = filteredList(noun, items, {
    names: (item) => [item.id, item.name],
    words: (item) => [item.id, item.name, item.description, ...texts.map((column) => column.value(item))],
    facets: [{ name: "side", values: (item) => sides(item).map((side) => side?.toUpperCase()), takesWords: true }],
    tools: parts.makeInput && editingTools(table, items, parts),
    render(matches, exact) {
      table.load(matches, exact);
      return both;
    },
  });
  // A link leaves the address of what it was followed from, for Back.
  detail.addEventListener("click", (event) => {
    if (event.target.closest("a")) setAddress(["mod", `${noun}s`, table.chosen.id], { replace: true });
  });
  function goTo(id) {
    const item = items.find((each) => each.id === id);
    if (!item) return;
    list.include(item);
    table.choose(item);
    showDetail();
  }
  return { element: list.element, goTo };
}
