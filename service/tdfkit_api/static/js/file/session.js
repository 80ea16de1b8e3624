import { Problem } from "../shared/api.js";
import { tallyFindings } from "../shared/findings.js";
import { convertForView, textFormat } from "./conversion.js";
import { dataFormatOf, gameFileName } from "./names.js";
import { Source } from "./source.js";

const TYPING_PAUSE_MS = 250;

/**
 * Keeps the two editors in step. The side that was edited last leads, and the other is made from it. Until
 * that has happened the other is locked, since typing there would overwrite the leader's edits.
 */
export class Session {
  /** "yaml" or "json": what the data side should show. */
  format = "yaml";
  /** The encoding that the user chose; "" leaves it to the server. */
  encoding = "";
  #openedName = "";
  #last = {}; // the last conversion's result
  #inStep = false;
  #leader = null;
  #undecoded = null; // the game text's bytes, until the server names their encoding
  #known = {}; // the dialect and encoding that a sample, or the YAML or JSON, has named
  #timer;
  #view;

  /** `view` has the editors `text` and `data`, `feedback`, and `onChange(result)`, which gets no result while one is awaited. */
  constructor(view) {
    this.#view = view;
  }

  /** The game file's name, without .yaml or .json. */
  get name() {
    return gameFileName(this.#openedName, this.#last);
  }

  /** Resolves when both sides are shown. `name` is "" for a new text. */
  open(name, bytes, dialect) {
    const { text, data } = this.#view;
    const format = dataFormatOf(name);
    this.#openedName = name;
    this.#last = {};
    this.#known = { dialect };
    this.encoding = "";
    this.format = format ?? this.format;
    text.clear("tdf");
    data.open(new Source(format ? bytes : new Uint8Array(), "utf-8"), this.format);
    this.#undecoded = format ? null : bytes;
    this.#leader = format ? data : text;
    return this.sync();
  }

  async setFormat(format) {
    if (!(await this.#letTextLead("format"))) return;
    this.format = format;
    await this.sync();
  }

  /** Read the same bytes in another encoding. Text that the old one cannot hold is written in the new one. */
  async setEncoding(encoding) {
    if (!(await this.#letTextLead("encoding"))) return;
    const { text, feedback, onChange } = this.#view;
    const bytesIn = (name) => this.#undecoded ?? text.bytes(name);
    try {
      this.#undecoded = canEncode(text) ? bytesIn() : bytesIn(encoding || undefined);
    } catch (error) {
      onChange();
      return feedback.fail(error);
    }
    this.encoding = encoding;
    this.#known.encoding = undefined;
    this.sync();
  }

  edited(editor) {
    this.#leader = editor;
    this.#view.feedback.cancel();
    this.#begin();
    this.#view.feedback.say("Converting…", true);
    this.#timer = setTimeout(() => this.sync(), TYPING_PAUSE_MS);
  }

  /** Give up the leader's edits, and make it again from the other side. */
  revert() {
    this.#leader = this.#follower;
    this.#undecoded = null;
    this.sync();
  }

  async sync() {
    if (!this.#leader) return;
    this.#begin();
    const convert = (signal) =>
      this.#convert(signal).catch((error) => {
        if (signal.aborted) return null;
        this.#follower.setState(this.#last.nodes ? "stale" : "waiting");
        if (error instanceof Problem && error.diagnostics.length) return error;
        throw error;
      });
    await this.#view.feedback.run("Converting…", convert, (result) => {
      if (!(result instanceof Problem)) this.#follow(result);
      this.#leader.report(result.diagnostics);
      this.#follower.report([]);
      const tally = tallyFindings(result.diagnostics);
      return result instanceof Problem ? `Not converted: ${tally}` : tally || "No problems";
    });
  }

  get #follower() {
    return this.#leader === this.#view.text ? this.#view.data : this.#view.text;
  }

  /** False if the data side has edits that cannot reach the game text, from which it would be made again. */
  async #letTextLead(setting) {
    const { text, data, feedback, onChange } = this.#view;
    if (this.#leader === data && !this.#inStep) await this.sync();
    if (this.#leader === data && !this.#inStep) {
      feedback.say(
        `Fix the ${data.format.toUpperCase()} first: changing the ${setting} now would lose your edits`,
      );
      onChange();
      return false;
    }
    this.#leader = text;
    return true;
  }

  #begin() {
    clearTimeout(this.#timer);
    if (this.#leader === this.#view.data) this.format = this.#leader.format;
    this.#leader.setState(this.#undecoded ? "waiting" : "ready");
    this.#follower.setState("waiting");
    this.#inStep = false;
    this.#view.onChange();
  }

  async #convert(signal) {
    const { text, data } = this.#view;
    const name = this.#openedName && this.name;
    if (this.#leader === data)
      return convertForView(new File([data.bytes()], name), { from: data.format }, signal);
    const options = { ...this.#known, encoding: this.encoding || this.#known.encoding, to: this.format };
    const result = await convertForView(new File([this.#undecoded ?? text.bytes()], name), options, signal);
    if (this.#undecoded || result.encoding === text.source.encoding) return result;
    // The text turned out to be of a dialect with another encoding. What was typed must keep its letters.
    this.#undecoded = text.bytes(result.encoding);
    return convertForView(new File([this.#undecoded], name), options, signal);
  }

  #follow(result) {
    const { text, data } = this.#view;
    const { bytes, dialect, encoding } = result;
    const showText = (content) => text.update(new Source(content, encoding, "\r\n"), textFormat(dialect));
    if (this.#leader === data) {
      this.#known = { dialect, encoding };
      this.encoding &&= encoding;
      showText(bytes);
    } else {
      if (this.#undecoded || text.format !== textFormat(dialect)) showText(this.#undecoded ?? text.bytes());
      data.update(new Source(bytes, "utf-8"), this.format);
    }
    this.#last = result;
    this.#undecoded = null;
    this.#inStep = true;
    for (const editor of [text, data]) editor.setState("ready");
    this.#view.onChange(result);
  }
}

function canEncode(editor) {
  try {
    return Boolean(editor.bytes());
  } catch {
    return false;
  }
}
