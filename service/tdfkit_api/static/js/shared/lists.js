// Long lists are filtered and paged, so that the page never holds more than it can lay out at once.
import { fill, h } from "./dom.js";
import { counted, show } from "./words.js";

/** Previous and Next. `turn(step)` must call `update` in its turn. */
export function makePager(noun, turn) {
  // aria-disabled, since a disabled button would drop the keyboard's focus.
  const button = (text, step) =>
    h("button", { click: (event) => event.target.ariaDisabled === "true" || turn(step) }, text);
  const [previous, label, next] = [button("Previous", -1), h("span"), button("Next", 1)];
  const element = h("div.pager", { role: "group", "aria-label": "Pages" }, previous, label, next);
  function update(start, end, total) {
    element.hidden = start === 0 && end >= total;
    previous.ariaDisabled = start === 0;
    next.ariaDisabled = end >= total;
    label.textContent = `${noun} ${show(start + 1)}–${show(Math.min(end, total))} of ${show(total)}`;
  }
  return { element, update };
}

export function pagedList(items, size, render) {
  const body = h("div");
  let start = 0;
  const pager = makePager("", (step) => {
    start += step * size;
    draw();
    body.scrollIntoView({ block: "start" });
  });
  function draw() {
    fill(body, render(items.slice(start, start + size)));
    pager.update(start, start + size, items.length);
  }
  draw();
  return h("div", body, pager.element);
}

/** A search box over `items`. An item stays when its `words` hold every word typed. */
export function filteredList(noun, items, { words, render }) {
  const input = h("input", {
    type: "search",
    "aria-label": `Filter ${noun}s`,
    placeholder: `Filter ${noun}s`,
    input: draw,
  });
  const count = h("span.muted", { "aria-live": "polite" });
  const body = h("div");
  const texts = items.map((item) => words(item).join(" ").toLowerCase());
  function draw() {
    const terms = input.value.toLowerCase().split(/\s+/);
    const matches = items.filter((_, index) => terms.every((term) => texts[index].includes(term)));
    count.textContent = `${input.value && `${show(matches.length)} of `}${counted(items.length, noun)}`;
    fill(body, matches.length ? render(matches) : h("p.card.empty", `No ${noun} matches.`));
  }
  draw();
  return h("div", h("div.filter", input, count), body);
}
