import { fill, h } from "./dom.js";
import { findingList } from "./findings.js";

/** One view's status line and error box. It runs one job at a time, so a late answer never replaces a newer one. */
export class Feedback {
  #status = h("p.status", { role: "status" });
  #alert = h("div", { role: "alert" });
  #job = new AbortController();
  #panel;

  constructor(panel) {
    this.#panel = panel;
    panel.querySelector(".feedback").append(this.#status, this.#alert);
  }

  say(message, busy = false) {
    this.#status.textContent = message;
    this.#status.classList.toggle("busy", busy);
    this.#panel.lastElementChild.setAttribute("aria-busy", busy);
    fill(this.#alert);
  }

  fail(error, retry) {
    const diagnostics = error.diagnostics ?? [];
    const repeats = diagnostics.length === 1 && error.message.includes(diagnostics[0].message);
    this.say("");
    this.#alert.append(
      h(
        "div.problem",
        h("p", h("strong", repeats ? "This could not be read." : error.message)),
        diagnostics.length > 0 && findingList(diagnostics),
        retry && !diagnostics.length && h("button", { click: retry }, "Try again"),
      ),
    );
    this.#alert.scrollIntoView({ block: "nearest" });
  }

  cancel() {
    this.#job.abort();
  }

  /** Await `work(signal)`, then pass its result to `show`, which returns the status to announce. */
  async run(message, work, show) {
    this.cancel();
    const { signal } = (this.#job = new AbortController());
    this.#panel.classList.add("started");
    this.say(message, true);
    try {
      const result = await work(signal);
      if (!signal.aborted) this.say(show(result));
    } catch (error) {
      if (!signal.aborted) this.fail(error, () => this.run(message, work, show));
    }
  }
}
