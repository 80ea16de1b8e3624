import { Problem } from "../shared/api.js";
import { byId, h } from "../shared/dom.js";
import { save } from "../shared/downloads.js";
import { Feedback } from "../shared/feedback.js";
import { connectPicker } from "../shared/picker.js";
import { dialectTitle } from "../shared/words.js";
import { Editor } from "./editor.js";
import { lineOf } from "./locate.js";
import { guessFormat } from "./names.js";
import { SAMPLES } from "./samples.js";
import { Session } from "./session.js";
import { SectionTree } from "./tree.js";

const LARGEST_MB = 16; // real files reach 2.4 MB

/** Edit one file as the game's text and as YAML or JSON. */
export function startFile() {
  const feedback = new Feedback(byId("file"));
  const showPicked = connectPicker(byId("file-picker"));
  const formats = [...byId("formats").querySelectorAll("input")];
  const encodings = byId("encoding");
  const text = makeEditor("text-pane", () => session.name);
  const data = makeEditor("data-pane", () => `${session.name}.${data.format}`);
  const session = new Session({ text, data, feedback, onChange });
  const tree = new SectionTree(byId("tree"), (path, edit) => {
    for (const editor of [data, text]) editor.reveal(lineOf(path, tree.nodes, editor));
    if (edit) text.goTo(lineOf(path, tree.nodes, text));
  });
  let unsaved = false; // there are edits that were not downloaded

  function makeEditor(id, fileName) {
    const editor = new Editor(byId(id), {
      onEdit() {
        unsaved = true;
        session.edited(editor);
      },
      onDownload() {
        try {
          save(editor.bytes(), fileName());
          unsaved = false;
        } catch (error) {
          feedback.fail(error);
        }
      },
      onUnlock() {
        const other = editor === text ? data.format.toUpperCase() : "game text";
        if (confirm(`Discard the edits to the ${other} that could not be converted?`)) session.revert();
      },
    });
    return editor;
  }

  function onChange(result) {
    for (const input of formats) input.checked = input.value === session.format;
    if (session.encoding && ![...encodings.options].some((option) => option.value === session.encoding))
      encodings.append(h("option", session.encoding));
    encodings.value = session.encoding;
    if (!result) return;
    tree.load(result.nodes);
    byId("file-dialect").textContent = dialectTitle(result.dialect);
    byId("line-ends").textContent = text.source.lineEnds;
    encodings.options[0].text = session.encoding ? "Default" : result.encoding;
  }

  async function open(file, dialect) {
    if (unsaved && !confirm(`Discard your edits to ${session.name}?`)) return;
    try {
      if (file.size > LARGEST_MB * 2 ** 20)
        throw new Problem(`The editor takes files of up to ${LARGEST_MB} MB, and ${file.name} is larger.`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      unsaved = false;
      // A sample is of one dialect, whichever was chosen for the last file.
      if (dialect && ![dialect, ""].includes(byId("dialect").value)) {
        byId("dialect").value = "";
        byId("dialect").dispatchEvent(new Event("change"));
      }
      showPicked(file.name ? file : { name: "New text" });
      tree.clear();
      byId("tree-filter").value = byId("file-dialect").textContent = byId("line-ends").textContent = "";
      byId("workbench").hidden = false;
      await session.open(file.name, bytes, dialect);
      if (!file.name) text.goTo(1);
    } catch (error) {
      feedback.fail(error);
    }
  }

  /** Text that is pasted before anything is open starts a new file, on the side that it looks made for. */
  async function pasteIntoNew(event) {
    const pasted = event.clipboardData.getData("text/plain");
    if (!pasted || byId("file").hidden || !byId("workbench").hidden || event.target.closest?.("input")) return;
    await open(new File([], ""));
    const format = guessFormat(pasted);
    if (format) await session.setFormat(format);
    (format ? data : text).insert(pasted);
  }

  byId("formats").addEventListener("change", (event) => session.setFormat(event.target.value));
  encodings.addEventListener("change", () => session.setEncoding(encodings.value));
  byId("tree-filter").addEventListener("input", (event) => tree.filter(event.target.value));
  byId("tree-filter").addEventListener("keydown", (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    tree.focus();
  });
  byId("new-text").addEventListener("click", () => open(new File([], "")));
  document.addEventListener("paste", pasteIntoNew);
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  for (const { title, file, dialect } of SAMPLES) {
    byId("samples").append(h("button", { click: () => open(file, dialect) }, title));
  }
  return { feedback, open, refresh: () => session.sync() };
}
