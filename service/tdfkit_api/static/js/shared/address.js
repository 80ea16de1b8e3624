// The page's address is #/VIEW, and in a mod #/mod/LIST/ID, so that Back and a reload keep the place.

export const addressOf = (parts) => `#/${parts.map((part) => encodeURIComponent(part.toWellFormed())).join("/")}`;

export function addressParts() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return []; // typed by hand, with a stray %
  }
}

/** Note a move that has been made already. With `replace`, Back skips it. */
export function setAddress(parts, { replace = false } = {}) {
  const address = addressOf(parts);
  if (address !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", address);
}
