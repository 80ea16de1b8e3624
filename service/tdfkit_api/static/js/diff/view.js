import { postMod, Problem } from "../shared/api.js";
import { byId, fill, h } from "../shared/dom.js";
import { save, stem } from "../shared/downloads.js";
import { Feedback } from "../shared/feedback.js";
import { acceptDrops, connectPicker } from "../shared/picker.js";
import { dialectTitle } from "../shared/words.js";
import { oldestFirst } from "./order.js";
import { diffReport } from "./report.js";

const EXPORTS = {
  notes: { title: "Release notes", ending: "notes.md" },
  markdown: { title: "Markdown", ending: "diff.md" },
  html: { title: "HTML", ending: "diff.html" },
};

/** Compare two mods, or two files. */
export function startDiff() {
  const feedback = new Feedback(byId("diff"));
  const report = byId("diff-report");
  const uploads = { old: null, new: null };
  const showPicked = {};
  const filter = {}; // kept through a swap, and for the next pair

  function exportBar() {
    const options = Object.entries(EXPORTS).map(([value, { title }]) => h("option", { value }, title));
    const format = h("select", { "aria-label": "Format of the report" }, options);
    const texts = {}; // a browser lets a page copy only just after a click, so a second click must not wait
    const action = (label, deliver) => {
      const work = async (signal) => {
        const { value } = format;
        texts[value] ??= await (await postMod("diff", uploads, { format: value }, signal)).text();
        await deliver(texts[value], EXPORTS[value]);
        return EXPORTS[value].title;
      };
      const done = (title) => `${title} ${label === "Copy" ? "copied" : "downloaded"}`;
      return h("button", { click: () => feedback.run("Writing the report…", work, done) }, label);
    };
    return h(
      "div.actions",
      { role: "group", "aria-label": "Take the whole report away" },
      format,
      action("Copy", copy),
      action("Download", (text, { ending }) => save(text, `${stem(uploads.new)}-${ending}`)),
    );
  }

  function show(diff) {
    fill(report, exportBar(), diffReport("differences", diff, filter));
    return `Compared as ${dialectTitle(diff.dialect)}${diff.dialect_assumed ? " (assumed)" : ""}`;
  }

  function refresh() {
    if (!uploads.old || !uploads.new) return;
    fill(report);
    feedback.run("Comparing…", async (signal) => (await postMod("diff", uploads, {}, signal)).json(), show);
  }

  function take(sides) {
    for (const [side, upload] of Object.entries(sides)) showPicked[side]((uploads[side] = upload));
    refresh();
  }

  function open(...files) {
    if (files.length === 1) return take({ [uploads.old ? "new" : "old"]: files[0] });
    const [first, second] = oldestFirst(...files);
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

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new Problem("The browser did not let the page copy. Try again, or download the report.");
  }
}
