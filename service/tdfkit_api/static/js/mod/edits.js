import { diffReport } from "../diff/report.js";
import { postMod, Problem } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { save, stem } from "../shared/downloads.js";
import { findingList } from "../shared/findings.js";
import { isMod } from "../shared/uploads.js";
import { counted } from "../shared/words.js";

const WRITABLE = /\.(ufo|hpi|ccx|gp3|kmp|sdz|zip)$/i;

const csv = (rows) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",")).join("\r\n");

/** The figures that were typed into a mod's tables, and the bar from which they are reviewed and downloaded. */
export class Edits {
  #typed = new Map(); // {kind, id, key, text}, by the first three
  #revision = 0; // counts the edits, so that a late answer is not taken for the latest
  #savedRevision = 0;
  #diffButton = h("button", { click: () => this.#toggleDiff() });
  #count = h("strong");
  #preview = h("div.report");
  #upload;
  #feedback;

  constructor(upload, feedback, onDiscard) {
    this.#upload = upload;
    this.#feedback = feedback;
    const discard = () => {
      if (!this.mayDiscard()) return;
      this.#typed.clear();
      this.#changed();
      onDiscard();
    };
    const buttons = h(
      "div.actions",
      this.#count,
      this.#diffButton,
      h("button.primary", { click: () => this.#download() }, "Download the changed mod"),
      h("button", { click: () => save(this.#sheet(), `${stem(upload)}-edits.csv`) }, "Edits as a sheet"),
      h("button", { click: discard }, "Discard"),
    );
    this.element = h("section.card.edits", { "aria-label": "Your edits", hidden: "" }, buttons, this.#preview);
  }

  get unsaved() {
    return this.#typed.size > 0 && this.#revision !== this.#savedRevision;
  }

  mayDiscard() {
    return !this.unsaved || confirm(`Discard your edits to ${this.#upload.label ?? this.#upload.name}?`);
  }

  /** An input for one value. Left blank or put back, it is no edit. */
  input(kind, item, key, value, label) {
    const cell = JSON.stringify([kind, item.id, key]);
    const input = h("input", { type: "number", step: "any", "aria-label": label, placeholder: value });
    input.value = this.#typed.get(cell)?.text ?? value ?? "";
    input.classList.toggle("edited", this.#typed.has(cell));
    input.addEventListener("input", () => {
      if (input.value === "" || input.valueAsNumber === value) this.#typed.delete(cell);
      else this.#typed.set(cell, { kind, id: item.id, key, text: String(input.valueAsNumber) });
      input.classList.toggle("edited", this.#typed.has(cell));
      this.#changed();
    });
    return input;
  }

  #changed() {
    this.#revision++;
    this.element.hidden = !this.#typed.size;
    this.#count.textContent = `${counted(this.#typed.size, "figure")} edited`;
    this.#setPreview();
  }

  #setPreview(...content) {
    fill(this.#preview, content);
    this.#diffButton.textContent = content.length ? "Hide the diff" : "Show the diff";
  }

  /** The edits as a sheet: a row for each unit or weapon, in which a blank cell leaves a value alone. */
  #sheet() {
    const edits = [...this.#typed.values()];
    const keys = [...new Set(edits.map((edit) => edit.key))];
    const rows = [...Map.groupBy(edits, (edit) => `${edit.kind} ${edit.id}`).values()].map((row) => [
      ...[row[0].id, row[0].kind],
      ...keys.map((key) => row.find((edit) => edit.key === key)?.text ?? ""),
    ]);
    return new File([csv([["id", "_kind", ...keys], ...rows])], "edits.csv");
  }

  #apply(options, signal) {
    return postMod("apply", { file: this.#upload, sheet: this.#sheet() }, options, signal);
  }

  #toggleDiff() {
    if (this.#preview.firstChild) return this.#setPreview();
    const revision = this.#revision;
    this.#feedback.run(
      "Comparing…",
      async (signal) => (await this.#apply({}, signal)).json(),
      ({ diff, files, diagnostics }) => {
        if (revision !== this.#revision) return "";
        this.#setPreview(diagnostics.length > 0 && findingList(diagnostics), diffReport("edited", diff));
        this.element.scrollIntoView({ block: "nearest" });
        return `${counted(files.length, "file")} would change`;
      },
    );
  }

  #download() {
    const [upload, revision] = [this.#upload, this.#revision];
    const format = upload.name.match(WRITABLE)?.[1].toLowerCase() ?? (/\.sd7$/i.test(upload.name) ? "sdz" : "zip");
    const whole = async (signal) => [
      await (await this.#apply({ format }, signal)).blob(),
      `${stem(upload)}.${format}`,
    ];
    const oneFile = async (signal) => {
      const { files } = await (await this.#apply({}, signal)).json();
      if (!files.length) throw new Problem("These edits change nothing in the file.");
      return [Uint8Array.from(atob(files[0].content_base64), (byte) => byte.charCodeAt(0)), upload.name];
    };
    this.#feedback.run("Writing the changed mod…", isMod(upload) ? whole : oneFile, ([content, name]) => {
      save(content, name);
      this.#savedRevision = revision;
      return `${name} downloaded`;
    });
  }
}
