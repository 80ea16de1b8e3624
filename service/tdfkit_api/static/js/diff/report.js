import { h } from "../shared/dom.js";
import { findingBrowser, incompleteNotice } from "../shared/findings.js";
import { filteredList, pagedList } from "../shared/lists.js";
import { reportTabs } from "../shared/tabs.js";
import { counted } from "../shared/words.js";
import { changeCard } from "./change.js";

const PAGE_CHANGES = 40;
const RAW_MENU_KINDS = ["buildlist", "menuentry"]; // the kind "menu" tells what these amount to

function changeBrowser(changes, diff, filter) {
  const units = new Map(Object.entries(diff.units ?? {}).map(([id, unit]) => [id.toLowerCase(), unit]));
  const unitOf = (id) => units.get(id.toLowerCase());
  const unitName = (id) => (unitOf(id)?.title ? `${unitOf(id).title} (${id})` : id);
  const oldTitles = (change) =>
    change.fields.filter(({ path }) => /^name$/i.test(path.at(-1))).map((field) => field.old);
  const names = (change) => [change.id, change.title, change.renamed_from, ...oldTitles(change)];
  const ownUnit = (change) => (["unit", "menu"].includes(change.kind) ? [change.id] : []);
  return filteredList("change", changes, {
    names,
    words: (change) => [
      ...names(change),
      ...[change.kind, change.status, change.file],
      ...[change.affects, change.added ?? [], change.removed ?? []].flat().map(unitName),
      ...change.fields.map((field) => [field.path, field.label]),
    ],
    facets: [
      { name: "kind", values: (change) => [change.kind] },
      {
        name: "side",
        values: (change) => [...ownUnit(change), ...change.affects].map((id) => unitOf(id)?.side.toUpperCase()),
        takesWords: true,
      },
    ],
    filter,
    render: (matches) =>
      pagedList(matches, PAGE_CHANGES, (page) =>
        h(
          "div.changes",
          page.map((change) => changeCard(change, unitName)),
        ),
      ),
  }).element;
}

/** Each as [badge tone, badge text, path]. */
const otherFiles = (diff) => [
  ...diff.unreadable.map((file) => ["error", "unreadable", file]),
  ...diff.not_analysed.map(({ file, status }) => [status, `${status}, not analysed`, file]),
  ...diff.moved.map((move) => [null, "moved", `${move.old} → ${move.new}`]),
  ...diff.formatting_only.map((file) => [null, "formatting only", file]),
];

const fileItem = ([tone, text, path]) =>
  h("li", h("code", path), " ", h(tone ? `span.badge.${tone}` : "span.badge", text));

const fileList = (files) => pagedList(files, 100, (page) => h("ul.card.files", page.map(fileItem)));

/** `id` is unique on the page. `filter` holds what the changes are filtered by, and may outlast this report. */
export function diffReport(id, diff, filter = {}) {
  const hasMenus = diff.changes.some((change) => change.kind === "menu");
  const {
    real = [],
    raw = [],
    idle = [],
  } = Object.groupBy(diff.changes, (change) =>
    hasMenus && RAW_MENU_KINDS.includes(change.kind) ? "raw" : change.effect === "none" ? "idle" : "real",
  );
  const { element } = reportTabs(id, "Parts of the diff", [
    ["Changes", real, (changes) => changeBrowser(changes, diff, filter)],
    ["No effect", idle, (changes) => changeBrowser(changes, diff)],
    ["Menu entries", raw, (changes) => changeBrowser(changes, diff)],
    ["Findings", diff.diagnostics, findingBrowser],
    ["Other files", otherFiles(diff), fileList],
  ]);
  if (!element) return h("p.card.empty", "The two versions are the same.");
  const unreadable = `${counted(diff.unreadable.length, "file")} could not be read, so this diff is incomplete.`;
  const errors = diff.diagnostics.filter((found) => found.severity === "error");
  return [
    diff.unreadable.length > 0 && incompleteNotice(unreadable, errors),
    h(
      "ul.card.summary",
      { "aria-label": "Summary" },
      diff.summary.map((sentence) => h("li", sentence)),
    ),
    element,
  ];
}
