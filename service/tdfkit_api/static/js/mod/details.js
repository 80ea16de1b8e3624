// The pieces that a unit's, a weapon's, an asset's and a map's details share.
import { disclosure, h } from "../shared/dom.js";
import { place } from "../shared/words.js";

/** A list of [label, text] pairs, without those that have no text. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.filter(([, text]) => text).map(([label, text]) => [h("dt", label), h("dd", text)]),
  );

export const origin = (item) => h("p.muted", h("code", place(item)), item.from_base && " (base game)");

export const chips = (heading, entries) =>
  entries.length > 0 && [
    h("h4", heading),
    h(
      "ul.chips",
      entries.map((entry) => h("li", entry)),
    ),
  ];

export const asWritten = (item) =>
  disclosure("As written", () =>
    facts(Object.entries(item.raw).map(([key, text]) => [h("code", key), text || "(empty)"])),
  );
