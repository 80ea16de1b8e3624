import { postForJson } from "../shared/api.js";
import { byId, fill } from "../shared/dom.js";
import { Feedback } from "../shared/feedback.js";
import { acceptDrops, connectPicker } from "../shared/picker.js";
import { counted, dialectTitle } from "../shared/words.js";
import { diffReport } from "./report.js";

/** Compare two mods, or two files. */
export function startDiff() {
  const feedback = new Feedback(byId("diff"));
  const report = byId("diff-report");
  const uploads = { old: null, new: null };
  const showPicked = {};

  function show(diff) {
    fill(report, diffReport(diff));
    const dialect = `${dialectTitle(diff.dialect)}${diff.dialect_assumed ? " (assumed)" : ""}`;
    const fixed = diff.fixed ? ` · ${counted(diff.fixed, "finding")} fixed` : "";
    return `Compared as ${dialect} · ${counted(diff.changes.length, "change")}${fixed}`;
  }

  function refresh() {
    if (!uploads.old || !uploads.new) return;
    fill(report);
    feedback.run("Comparing…", (signal) => postForJson("diff", uploads, {}, signal), show);
  }

  function take(sides) {
    for (const [side, upload] of Object.entries(sides)) showPicked[side]((uploads[side] = upload));
    refresh();
  }

  /** Of two, the one whose name sorts first is taken for the old one: they come in no reliable order. */
  function open(...files) {
    if (files.length === 1) return take({ [uploads.old ? "new" : "old"]: files[0] });
    const rank = (file) => file.name.toLowerCase().replace(/\b(before|old)\b/, "0");
    const [first, second] = files.toSorted((a, b) => rank(a).localeCompare(rank(b), "en", { numeric: true }));
    return take({ old: first, new: second });
  }

  for (const side of Object.keys(uploads)) {
    const onPick = (files) => (files.length > 1 ? open(...files) : take({ [side]: files[0] }));
    showPicked[side] = connectPicker(byId(`${side}-picker`), onPick);
    acceptDrops(byId(`${side}-picker`), onPick, (error) => feedback.fail(error));
  }
  byId("swap").addEventListener("click", () => take({ old: uploads.new, new: uploads.old }));
  return { feedback, open, refresh };
}
