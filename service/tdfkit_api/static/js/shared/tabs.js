import { h } from "./dom.js";
import { show } from "./words.js";

/** Give a tablist its mouse and arrow-key behaviour. `onChoose(panel)` is to call the `select(panel)` returned. */
export function connectTabs(tablist, panels, onChoose) {
  const tabs = [...tablist.children];
  function select(chosen) {
    panels.forEach((panel, index) => {
      panel.hidden = panel !== chosen;
      tabs[index].ariaSelected = panel === chosen;
      tabs[index].tabIndex = panel === chosen ? 0 : -1;
    });
  }
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => onChoose(panels[index]));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (target === undefined || event.altKey) return;
      event.preventDefault();
      onChoose(panels.at(target));
      tabs.at(target).focus();
    });
  });
  return select;
}

/**
 * Tabs over `parts`, each a [title, items, render], as {element, select(name)}; a part's name is its title in lower
 * case. A part without items is left out, and the rest are drawn when shown. With no part left, the result is {}.
 */
export function reportTabs(id, label, parts, onChoose = () => {}) {
  const present = parts.filter(([, items]) => items.length);
  if (!present.length) return {};
  const names = present.map(([title]) => title.toLowerCase());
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
  const showPanel = connectTabs(tablist, panels, (panel) => {
    select(names[panels.indexOf(panel)]);
    onChoose(names[panels.indexOf(panel)]);
  });
  function select(name) {
    const index = Math.max(names.indexOf(name), 0);
    const [, items, render] = present[index];
    showPanel(panels[index]);
    if (!panels[index].firstChild) panels[index].append(render(items));
  }
  select(names[0]);
  return { element: [h("h2.unseen", label), tablist, panels], select };
}
