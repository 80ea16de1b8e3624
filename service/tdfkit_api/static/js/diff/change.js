import { disclosure, h } from "../shared/dom.js";
import { pagedList } from "../shared/lists.js";
import { counted, place, show, withUnit } from "../shared/words.js";

const PAGE_VALUES = 30;

const percent = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 });

const side = (tag, text) => (text == null ? h("span.muted", "not set") : h(tag, text === "" ? "(empty)" : text));

function row(name, old, current, remarks, noEffect) {
  const cells = [h("th", { scope: "row" }, name), h("td", side("del", old)), h("td", side("ins", current))];
  return h(noEffect ? "tr.no-effect" : "tr", cells, h("td.muted", remarks.filter(Boolean).join(" · ")));
}

function fieldRow(field) {
  const path = field.path.join(" › ");
  const remarks = [
    field.percent && `${percent.format(field.percent)}%`,
    field.added && `gains ${show(field.added)}`,
    field.removed && `loses ${show(field.removed)}`,
    field.note,
    field.via && `by ${field.via}`,
    field.reason && `no effect: ${field.reason}`,
  ];
  const name = field.label
    ? [field.label, field.unit && ` (${field.unit})`, " ", h("code.muted", path)]
    : h("code", path);
  return row(name, field.old, field.new, remarks, field.effect === "none");
}

function figureRow({ label, old, new: current, unit, formula }) {
  const text = (value) => (value == null ? null : withUnit(value, unit));
  const growth = old && current != null && `${percent.format(((current - old) / Math.abs(old)) * 100)}%`;
  return row(h("span", { title: formula }, label), text(old), text(current), [growth, "derived"]);
}

function valueTable(change) {
  const rows = [
    ...change.fields.map((field) => () => fieldRow(field)),
    ...(change.figures ?? []).map((figure) => () => figureRow(figure)),
  ];
  const head = () =>
    h(
      "thead",
      h(
        "tr",
        ["Value", "Old", "New", "Note"].map((label) => h("th", { scope: "col" }, label)),
      ),
    );
  return pagedList(rows, PAGE_VALUES, (page) =>
    h(
      "table.values",
      head(),
      h(
        "tbody",
        page.map((make) => make()),
      ),
    ),
  );
}

export function changeCard(change, unitName) {
  const line = (label, text) => text && h("p", h("span.muted", `${label} `), text);
  const units = (ids = []) => show(ids.map(unitName));
  const hasValues = change.fields.length > 0 || change.figures;
  const others = change.affects.filter((id) => change.kind !== "unit" || id !== change.id);
  return h(
    "article.card.change",
    h(
      "header",
      h(`span.badge.${change.status}`, change.status),
      h("h3", change.title || change.id),
      h("span.muted", change.kind, " ", change.title && h("code", change.id)),
      h("code.muted", place(change)),
    ),
    line("No effect:", change.reason),
    line("Renamed from", change.renamed_from),
    line("Was in", change.old_file?.toLowerCase() !== change.file?.toLowerCase() && change.old_file),
    line("Gains", units(change.added)),
    line("Loses", units(change.removed)),
    change.highlights && h("p", change.highlights.join(" · ")),
    change.notes?.map((note) => h("p", note)),
    // All the values of something added or removed would bury the real changes.
    hasValues &&
      (change.status === "changed"
        ? valueTable(change)
        : disclosure(counted(change.fields.length, "value"), () => valueTable(change))),
    line("Affects", units(others)),
  );
}
