import { h } from "./dom.js";
import { show } from "./words.js";

/** Give a tablist its mouse and arrow-key behaviour. Returns `select(panel)`. */
export function connectTabs(tablist, panels, onSelect) {
  const tabs = [...tablist.children];
  function select(chosen) {
    panels.forEach((panel, index) => {
      panel.hidden = panel !== chosen;
      tabs[index].ariaSelected = panel === chosen;
      tabs[index].tabIndex = panel === chosen ? 0 : -1;
    });
    onSelect(chosen);
  }
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(panels[index]));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (target === undefined || event.altKey) return;
      event.preventDefault();
      select(panels.at(target));
      tabs.at(target).focus();
    });
  });
  return select;
}

/** Tabs over `parts`, each a [title, items, render]. A part without items is left out; the rest are drawn when shown. */
export function reportTabs(id, label, parts) {
  const present = parts.filter(([, items]) => items.length);
  if (!present.length) return null;
  const tabs = present.map(([title, items], index) =>
    h(
      "button",
      { role: "tab", id: `${id}-tab-${index}`, "aria-controls": `${id}-${index}` },
      `${title} `,
      h("span.badge", show(items.length)),
    ),
  );
  const panels = tabs.map((tab, index) =>
    h("div", { role: "tabpanel", id: `${id}-${index}`, "aria-labelledby": tab.id }),
  );
  const tablist = h("div.tabs", { role: "tablist", "aria-label": label }, tabs);
  const select = connectTabs(tablist, panels, (panel) => {
    const [, items, render] = present[panels.indexOf(panel)];
    if (!panel.firstChild) panel.append(render(items));
  });
  select(panels[0]);
  return [h("h2.unseen", label), tablist, panels];
}
