import { h } from "../shared/dom.js";
import { filteredList, pagedList } from "../shared/lists.js";
import { counted, show } from "../shared/words.js";
import { facts, origin } from "./details.js";
import { title } from "./table.js";

const PAGE_MAPS = 24;

const playerCounts = (counts) =>
  counts.length > 2 && counts.at(-1) - counts[0] === counts.length - 1
    ? `${counts[0]} to ${counts.at(-1)}`
    : show(counts);

function mapCard(map) {
  // As an image, an SVG can run nothing and load nothing.
  const src = `data:image/svg+xml,${encodeURIComponent(map.svg)}`;
  const alt = `${title(map)}: ${counted(map.start_positions.length, "start position")}`;
  return h("li.card.map", map.svg && h("img", { src, alt }), mapText(map));
}

function mapText(map) {
  return h(
    "div",
    h("h3", title(map)),
    h("p", show(map.description)),
    origin(map),
    facts([
      ["Start positions", show(map.start_positions.length)],
      ["Players it supports", playerCounts(map.supported_players)],
      ["Players it claims", show(map.claimed_players)],
      ["Size", map.width && `${show(map.width)} × ${show(map.height)} px`],
      ["Wind", [map.min_wind, map.max_wind].map(show).filter(Boolean).join(" to ")],
      ["Tide", show(map.tidal_strength)],
      ["Gravity", show(map.gravity)],
    ]),
  );
}

export const mapGallery = (maps) =>
  filteredList("map", maps, {
    words: (map) => [map.id, map.name, map.description],
    render: (matches) => pagedList(matches, PAGE_MAPS, (page) => h("ul.maps", page.map(mapCard))),
  });
