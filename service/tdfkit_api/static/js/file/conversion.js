import { postForBytes, postForJson, Problem } from "../shared/api.js";

export const textFormat = (dialect) => (dialect === "trainz" ? "acs" : "tdf");

/**
 * Convert `file` for the other side of the view: to `options.to`, or else to the game's text.
 * The lossless JSON comes first, since it gives the tree, the dialect and the encoding.
 */
export async function convertForView(file, { to, ...options }, signal) {
  const ask = (post, more) => post("convert", { file }, { ...options, lenient: true, ...more }, signal);
  const { document: json, diagnostics } = await ask(postForJson, { to: "json", envelope: true });
  if (json === null) throw new Problem("This file is an archive. Open it under “Browse a mod”.");
  const { nodes, dialect, encoding } = JSON.parse(json);
  const bytes =
    to === "json" ? new TextEncoder().encode(json) : await ask(postForBytes, { to: to ?? textFormat(dialect) });
  return { nodes, dialect, encoding, diagnostics, bytes };
}
