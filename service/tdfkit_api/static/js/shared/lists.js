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

/** A drop-down of the values that `items` have for a facet, bound to `filter[name]`. Null if there is no choice. */
function facetSelect({ name, values }, items, filter, onChange) {
  const choices = [...new Set(items.flatMap(values))].filter(Boolean).sort();
  if (choices.length < 2) return null;
  const select = h(
    "select",
    { "aria-label": `Filter by ${name}` },
    h("option", { value: "" }, `Any ${name}`),
    choices.map((choice) => h("option", { value: choice }, choice)),
  );
  select.value = choices.includes(filter[name]) ? filter[name] : "";
  select.addEventListener("change", () => {
    filter[name] = select.value;
    onChange();
  });
  return select;
}

/**
 * A search box and drop-downs over `items`, as {element, include(item)}.
 * - `words(item)`: an item stays when these hold every word typed.
 * - `names(item)`: items with exactly the name typed come first, and `render(matches, exact)` gets them as a Set.
 * - `facets`: each {name, values(item)} is a drop-down. With `takesWords`, typing one of its values chooses it too.
 * - `filter`: holds what was typed and chosen, so that a later list can go on with it.
 */
export function filteredList(noun, items, { words, names = () => [], facets = [], filter = {}, tools, render }) {
  const label = `Filter ${noun}s`;
  const input = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value: filter.text,
    input: draw,
  });
  const selects = facets.map((facet) => facetSelect(facet, items, filter, draw));
  const count = h("span.muted", { "aria-live": "polite" });
  const body = h("div");
  const texts = new Map(items.map((item) => [item, words(item).join(" ").toLowerCase()]));
  let matches;

  function testFor(term) {
    const hasValue = (item, facet) => facet.values(item).some((value) => value?.toLowerCase() === term);
    const facet = facets.find((each) => each.takesWords && items.some((item) => hasValue(item, each)));
    return facet ? (item) => hasValue(item, facet) : (item) => texts.get(item).includes(term);
  }

  function draw() {
    filter.text = input.value;
    const typed = input.value.trim().toLowerCase();
    const tests = typed ? typed.split(/\s+/).map(testFor) : [];
    const isChosen = (item) =>
      facets.every((facet, index) => !selects[index]?.value || facet.values(item).includes(selects[index].value));
    const candidates = items.filter(isChosen);
    const exact = new Set(
      candidates.filter((item) => typed && names(item).some((name) => name?.toLowerCase() === typed)),
    );
    matches = [...exact, ...candidates.filter((item) => !exact.has(item) && tests.every((test) => test(item)))];
    count.textContent = `${matches.length < items.length ? `${show(matches.length)} of ` : ""}${counted(items.length, noun)}`;
    fill(body, matches.length ? render(matches, exact) : h("p.card.empty", `No ${noun} matches.`));
  }

  /** Clear the filter if it hides `item`. */
  function include(item) {
    if (matches.includes(item)) return;
    for (const control of [input, ...selects]) if (control) control.value = "";
    draw();
  }

  draw();
  return { element: h("div", h("div.filter", input, selects, count, tools), body), include };
}
