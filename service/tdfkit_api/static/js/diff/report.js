import { h } from "../shared/dom.js";
import { findingBrowser } from "../shared/findings.js";
import { filteredList, pagedList } from "../shared/lists.js";
import { reportTabs } from "../shared/tabs.js";
import { counted, show } from "../shared/words.js";
import { changeCard } from "./change.js";

const STATUSES = ["changed", "added", "removed"];
const PAGE_CHANGES = 40;

function tally(diff) {
  const tile = (count, label, tone) =>
    h("li.card", h("strong", { class: count ? tone : null }, show(count)), " ", label);
  return h(
    "ul.tally",
    STATUSES.map((status) =>
      tile(diff.changes.filter((change) => change.status === status).length, status, status),
    ),
    tile(diff.formatting_only.length, "only reformatted"),
  );
}

function changeBrowser(changes, diff) {
  const names = new Map(Object.entries(diff.units ?? {}));
  const unitName = (id) => names.get(id)?.title || id;
  return filteredList("change", changes, {
    words: (change) => [
      ...[
        change.kind,
        change.id,
        change.status,
        change.title,
        change.file,
        change.affects,
        change.affects.map(unitName),
      ],
      ...change.fields.map((field) => [field.path, field.label]),
    ],
    render: (matches) =>
      pagedList(matches, PAGE_CHANGES, (page) =>
        h(
          "div.changes",
          page.map((change) => changeCard(change, unitName)),
        ),
      ),
  });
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

export function diffReport(diff) {
  const tabs = reportTabs("differences", "Parts of the diff", [
    ["Changes", diff.changes, (changes) => changeBrowser(changes, diff)],
    ["Findings", diff.diagnostics, findingBrowser],
    ["Other files", otherFiles(diff), fileList],
  ]);
  if (!tabs) return h("p.card.empty", "The two versions are the same.");
  const unreadable = `${counted(diff.unreadable.length, "file")} could not be read, so this diff is incomplete: see Findings.`;
  return [diff.unreadable.length > 0 && h("p.problem", unreadable), tally(diff), tabs];
}
