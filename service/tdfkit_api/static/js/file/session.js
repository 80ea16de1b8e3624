import { Problem } from "../shared/api.js";
import { tallyFindings } from "../shared/findings.js";
import { convertForView, textFormat } from "./conversion.js";
import { Source } from "./source.js";

const TYPING_PAUSE_MS = 250;
const DATA_SUFFIX = /\.(json|ya?ml)$/i;

/** Keeps the two editors in step. The side that was edited last leads, and the other is made from it. */
export class Session {
  /** The game file's name, without .yaml or .json. */
  name = "";
  /** "yaml" or "json": what the data side should show. */
  format = "yaml";
  #inStep = false;
  #leader = null;
  #unread = null; // the opened game text, until the server names its encoding
  #known = {}; // the dialect and encoding that a sample, or the YAML or JSON, has named
  #timer;
  #view;

  /** `view` has the editors `text` and `data`, `feedback`, and `onChange(result)`, which gets no result while one is awaited. */
  constructor(view) {
    this.#view = view;
  }

  open(name, bytes, dialect) {
    const { text, data } = this.#view;
    const suffix = name.match(DATA_SUFFIX)?.[1].toLowerCase();
    this.name = name.replace(DATA_SUFFIX, "");
    this.#known = { dialect };
    if (suffix) this.format = suffix === "json" ? "json" : "yaml";
    text.clear("tdf");
    data.clear(this.format);
    if (suffix) data.load(new Source(bytes, "utf-8"), this.format);
    this.#unread = suffix ? null : bytes;
    this.#leader = suffix ? data : text;
    this.sync();
  }

  /** The other form is made from the game text, so edits that have not reached it yet must not be dropped. */
  async setFormat(format) {
    const { text, data, feedback, onChange } = this.#view;
    if (this.#leader === data && !this.#inStep) await this.sync();
    if (this.#leader === data && !this.#inStep) {
      feedback.say(`Fix the ${data.format.toUpperCase()} first: changing the format now would lose your edits`);
      onChange();
      return;
    }
    this.format = format;
    this.#leader = text;
    this.sync();
  }

  edited(editor) {
    this.#leader = editor;
    if (editor === this.#view.data) this.format = editor.format;
    this.#unread = null;
    this.#view.feedback.cancel();
    this.#begin();
    this.#view.feedback.say("Converting…", true);
    this.#timer = setTimeout(() => this.sync(), TYPING_PAUSE_MS);
  }

  async sync() {
    if (!this.#leader) return;
    this.#begin();
    const convert = (signal) =>
      this.#convert(signal).catch((error) => {
        if (signal.aborted) return null;
        this.#follower.setState({ downloadable: false, stale: true });
        if (error instanceof Problem && error.diagnostics.length) return error;
        throw error;
      });
    await this.#view.feedback.run("Converting…", convert, (result) => {
      this.#leader.report(result.diagnostics);
      this.#follower.report([]);
      if (result instanceof Problem) return `Not converted: ${tallyFindings(result.diagnostics)}`;
      this.#follow(result);
      return tallyFindings(result.diagnostics) || "No problems";
    });
  }

  get #follower() {
    return this.#leader === this.#view.text ? this.#view.data : this.#view.text;
  }

  #begin() {
    clearTimeout(this.#timer);
    this.#leader.setState({ downloadable: !this.#unread });
    this.#follower.setState({ downloadable: false });
    this.#inStep = false;
    this.#view.onChange();
  }

  async #convert(signal) {
    const { text, data } = this.#view;
    const bytes = this.#unread ?? this.#leader.source.bytes();
    if (this.#leader === text)
      return convertForView(new File([bytes], this.name), { ...this.#known, to: this.format }, signal);
    return convertForView(new File([bytes], `${this.name}.${data.format}`), {}, signal);
  }

  #follow(result) {
    const { text, data } = this.#view;
    const { bytes, dialect, encoding } = result;
    const gameText = (content) => text.load(new Source(content, encoding, "\r\n"), textFormat(dialect));
    if (this.#leader === data) {
      this.#known = { dialect, encoding };
      gameText(bytes);
    } else {
      if (this.#unread || text.source.encoding !== encoding || text.format !== textFormat(dialect))
        gameText(this.#unread ?? text.source.bytes());
      data.load(new Source(bytes, "utf-8"), this.format);
    }
    this.#unread = null;
    this.#inStep = true;
    for (const editor of [text, data]) editor.setState({ downloadable: true });
    this.#view.onChange(result);
  }
}
