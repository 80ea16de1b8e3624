import { Problem } from "../shared/api.js";
import { byId, h } from "../shared/dom.js";
import { Feedback } from "../shared/feedback.js";
import { connectPicker } from "../shared/picker.js";
import { dialectTitle } from "../shared/words.js";
import { Editor } from "./editor.js";
import { lineOf } from "./locate.js";
import { SAMPLES } from "./samples.js";
import { Session } from "./session.js";
import { SectionTree } from "./tree.js";

const LARGEST_MB = 16; // real files reach 2.4 MB

function save(bytes, name) {
  // With a text type, a browser may add .txt to the name.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Edit one file as the game's text and as YAML or JSON. */
export function startFile() {
  const feedback = new Feedback(byId("file"));
  const showPicked = connectPicker(byId("file-picker"));
  const formats = [...byId("formats").querySelectorAll("input")];
  const text = makeEditor("text-pane", () => session.name);
  const data = makeEditor("data-pane", () => `${session.name}.${data.format}`);
  const session = new Session({ text, data, feedback, onChange });
  const tree = new SectionTree(byId("tree"), (node, edit) => {
    const line = lineOf(node, tree.nodes, text.source.lines);
    if (edit) text.goTo(line);
    else text.reveal(line);
  });
  let isSample = false;
  let unsaved = false; // the user's own file has edits that were not downloaded

  function makeEditor(id, fileName) {
    const editor = new Editor(byId(id), {
      onEdit() {
        unsaved = !isSample;
        session.edited(editor);
      },
      onDownload() {
        try {
          save(editor.source.bytes(), fileName());
          unsaved = false;
        } catch (error) {
          feedback.fail(error);
        }
      },
    });
    return editor;
  }

  function onChange(result) {
    for (const input of formats) input.checked = input.value === session.format;
    if (!result) return;
    tree.load(result.nodes);
    byId("file-dialect").textContent = dialectTitle(result.dialect);
    byId("encoding").textContent = `${result.encoding} · ${text.source.lineEnds}`;
  }

  async function open(file, dialect) {
    if (unsaved && !confirm(`Discard your edits to ${session.name}?`)) return;
    try {
      if (file.size > LARGEST_MB * 2 ** 20)
        throw new Problem(`The editor takes files of up to ${LARGEST_MB} MB, and ${file.name} is larger.`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      isSample = SAMPLES.some((sample) => sample.file === file);
      unsaved = false;
      // A sample is of one dialect, whichever was chosen for the last file.
      if (isSample && ![dialect, ""].includes(byId("dialect").value)) {
        byId("dialect").value = "";
        byId("dialect").dispatchEvent(new Event("change"));
      }
      showPicked(file);
      tree.clear();
      byId("file-dialect").textContent = byId("encoding").textContent = "";
      byId("workbench").hidden = false;
      session.open(file.name, bytes, dialect);
    } catch (error) {
      feedback.fail(error);
    }
  }

  byId("formats").addEventListener("change", (event) => session.setFormat(event.target.value));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  for (const { title, file, dialect } of SAMPLES) {
    byId("samples").append(h("button", { click: () => open(file, dialect) }, title));
  }
  return { feedback, open, refresh: () => session.sync() };
}
