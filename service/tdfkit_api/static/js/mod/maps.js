import { fill, h } from "../shared/dom.js";
import { filteredList, pagedList } from "../shared/lists.js";
import { counted, show } from "../shared/words.js";
import { facts, origin } from "./details.js";
import { title } from "./links.js";

const PAGE_MAPS = 24;

const playerCounts = (counts) =>
  counts.length > 2 && counts.at(-1) - counts[0] === counts.length - 1
    ? `${counts[0]} to ${counts.at(-1)}`
    : show(counts);

const layoutTitle = (layout) =>
  [layout.type || layout.id, counted(layout.start_positions.length, "start position"), layout.ignored && "ignored"]
    .filter(Boolean)
    .join(" · ");

/** A layout's start positions, for a map that came without its terrain. It holds numbers only. */
function sketch(map, { start_positions: starts }) {
  const extent = (size, axis) => size ?? Math.max(512, ...starts.map((start) => 1.1 * start[axis]));
  const [width, height] = [extent(map.width, "x"), extent(map.height, "z")];
  const radius = Math.max(width, height) / 32;
  const marks = starts.map(
    ({ player, x, z }) =>
      `<circle cx="${x}" cy="${z}" r="${radius}" fill="#ffd166"/><text x="${x}" y="${z}" dy=".35em">${player}</text>`,
  );
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" ` +
    `font-size="${radius}" text-anchor="middle"><path d="M0 0H${width}V${height}H0" fill="#24413b"/>${marks.join("")}</svg>`
  );
}

/** The picture of a map, or of one of its layouts. */
function picture(map, layout) {
  const src = layout.picture ?? `data:image/svg+xml,${encodeURIComponent(sketch(map, layout))}`;
  const alt = `${title(map)}: ${counted(layout.start_positions.length, "start position")}`;
  return h("img", { src, alt });
}

/** The map's picture, with a choice of layout if it has several. The largest game comes first. */
function layouts(map) {
  const frame = h("div", picture(map, map));
  if (map.schemas.length < 2) return h("div", frame);
  const select = h(
    "select",
    {
      "aria-label": `Layout of ${title(map)}`,
      change: () => fill(frame, picture(map, map.schemas[select.selectedIndex])),
    },
    map.schemas.map((layout) => h("option", layoutTitle(layout))),
  );
  const starts = (layout) => JSON.stringify(layout.start_positions);
  select.selectedIndex = Math.max(
    map.schemas.findIndex((layout) => starts(layout) === starts(map)),
    0,
  );
  return h("div", frame, select);
}

function mapText(map) {
  return h(
    "div",
    h("h3", title(map), " ", map.is_mission && h("span.badge", "mission")),
    h("p", show(map.description)),
    origin(map),
    facts([
      ["Size", map.size],
      ["Start positions", show(map.start_positions.length)],
      ["Players it supports", playerCounts(map.supported_players)],
      ["Players it claims", show(map.claimed_players)],
      ["Wind", [map.min_wind, map.max_wind].map(show).filter(Boolean).join(" to ")],
      ["Tide", show(map.tidal_strength)],
      ["Gravity", show(map.gravity)],
    ]),
  );
}

const mapCard = (map) => h("li.card.map", layouts(map), mapText(map));

export const mapGallery = (maps) =>
  filteredList("map", maps, {
    names: (map) => [map.id, map.name],
    words: (map) => [map.id, map.name, map.description],
    facets: [{ name: "kind", values: (map) => [map.is_mission ? "mission" : "skirmish"] }],
    render: (matches) => pagedList(matches, PAGE_MAPS, (page) => h("ul.maps", page.map(mapCard))),
  }).element;
