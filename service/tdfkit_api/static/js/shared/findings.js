import { disclosure, h } from "./dom.js";
import { filteredList, pagedList } from "./lists.js";
import { counted, place, show } from "./words.js";

const SEVERITIES = ["error", "warning", "note"];
const LONGEST_LINE = 200;
const FEW_FINDINGS = 10; // so few that every group begins open

const worstFirst = (findings) =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

/** "1 error, 2 notes", or "" when there is nothing. */
export function tallyFindings(findings) {
  return SEVERITIES.map((severity) => [findings.filter((found) => found.severity === severity).length, severity])
    .filter(([count]) => count)
    .map(([count, severity]) => counted(count, severity))
    .join(", ");
}

const badge = ({ severity }) => h(`span.badge.${severity}`, severity);

/** In an editor, where `goTo` leads to the line itself, the line is not repeated. */
function findingItem(found, goTo) {
  const where =
    goTo && found.line ? h("button.link", { click: () => goTo(found) }, `line ${found.line}`) : place(found);
  return h(
    "li",
    badge(found),
    h(
      "div",
      h("p", found.message),
      !goTo && found.source_line && h("pre", found.source_line.trim().slice(0, LONGEST_LINE)),
      found.hint && h("p.muted", found.hint),
      h("p.place", where, where && " · ", found.code, found.side === "old" && " · in the old version"),
    ),
  );
}

/** With `goTo(finding)`, each place is a button. */
export const findingList = (findings, goTo) =>
  h(
    "div.findings",
    pagedList(worstFirst(findings), 50, (page) =>
      h(
        "ul",
        page.map((found) => findingItem(found, goTo)),
      ),
    ),
  );

/** One group for each rule and level. */
function findingGroups(findings) {
  const groups = [...Map.groupBy(findings, (found) => `${found.severity} ${found.code}`).values()];
  return groups.map((group) => {
    const [first] = group;
    const summary = [
      badge(first),
      " ",
      h("strong", first.code),
      ` × ${show(group.length)} `,
      h("span.muted", first.message),
    ];
    const details = disclosure(summary, () => findingList(group));
    details.className = "card finding-group";
    details.open = findings.length <= FEW_FINDINGS || groups.length === 1;
    return details;
  });
}

export const findingBrowser = (findings) =>
  filteredList("finding", worstFirst(findings), {
    words: (found) => [found.severity, found.code, found.file, found.message],
    facets: [{ name: "level", values: (found) => [found.severity] }],
    render: findingGroups,
  }).element;

/** A notice that some files could not be read. One cause is quoted; several are left to the findings. */
export function incompleteNotice(consequence, errors) {
  const [first] = errors;
  const cause = errors.length === 1 ? [first.file && `${first.file}: `, first.message] : "See Findings.";
  return h("div.problem", h("p", h("strong", consequence)), h("div", cause));
}
