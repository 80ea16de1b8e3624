export const byId = (id) => document.getElementById(id);

/** Make an element: `h("p.muted", {id: "x"}, "text")`. Strings become text nodes, so they are never markup. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value != null) element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

/** Replace an element's content. Nested lists are flattened, and null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** A closed <details> whose content is made only when it is first opened. */
export function disclosure(summary, makeContent) {
  const details = h("details", h("summary", summary));
  details.addEventListener("toggle", () => details.append(makeContent()), { once: true });
  return details;
}
