import { h } from "./dom.js";
import { filteredList, pagedList } from "./lists.js";
import { counted, place } from "./words.js";

export const SEVERITIES = ["error", "warning", "note"];

export const worstFirst = (findings) =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

/** "1 error, 2 notes", or "" when there is nothing. */
export function tallyFindings(findings) {
  return SEVERITIES.map((severity) => [findings.filter((found) => found.severity === severity).length, severity])
    .filter(([count]) => count)
    .map(([count, severity]) => counted(count, severity))
    .join(", ");
}

function findingItem(found, goTo) {
  const where =
    goTo && found.line
      ? h("button.link", { click: () => goTo(found.line, found.column) }, `line ${found.line}`)
      : place(found);
  return h(
    "li",
    h(`span.badge.${found.severity}`, found.severity),
    h(
      "div",
      h("p", found.message),
      found.hint && h("p.muted", found.hint),
      h("p.place", where, where && " · ", found.code, found.side === "old" && " · in the old version"),
    ),
  );
}

const items = (findings, goTo) =>
  h(
    "ul",
    findings.map((found) => findingItem(found, goTo)),
  );

/** With `goTo(line, column)`, each place is a button. */
export const findingList = (findings, goTo) =>
  h(
    "div.findings",
    pagedList(worstFirst(findings), 50, (page) => items(page, goTo)),
  );

export const findingBrowser = (findings) =>
  filteredList("finding", worstFirst(findings), {
    words: (found) => [found.severity, found.code, found.file, found.message],
    render: (matches) => pagedList(matches, 100, (page) => h("div.card.findings", items(page))),
  });
