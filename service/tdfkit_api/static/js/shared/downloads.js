import { h } from "./dom.js";

/** Offer bytes or text as a download. */
export function save(content, name) {
  // With a text type, a browser may add .txt to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An upload's name without its extension. */
export const stem = (upload) => upload.name.replace(/(\.tar)?\.(7z|[a-z]\w{1,3})$/i, "");
