import { h } from "../shared/dom.js";
import { show } from "../shared/words.js";
import { asWritten, chips, facts, origin } from "./details.js";
import { tableBrowser, title } from "./table.js";

const COLUMNS = [
  { label: "KUID", value: (asset) => asset.kuid },
  { label: "Kind", value: (asset) => asset.kind },
  { label: "Version", kind: "numeric", value: (asset) => asset.version },
  { label: "Trainz build", value: (asset) => asset.build },
  { label: "Dependencies", kind: "numeric", value: (asset) => asset.dependencies.length },
];

export function assetBrowser(assets) {
  const byId = new Map(assets.map((asset) => [asset.id, asset]));
  return tableBrowser("asset", assets, COLUMNS, (asset, goTo) => {
    const included = asset.dependencies.map((needed) => byId.get(needed.id)).filter(Boolean);
    const missing = asset.dependencies.filter((needed) => !byId.has(needed.id));
    return [
      origin(asset),
      h("p", h("code", asset.kuid)), // too long for a row of facts
      facts(COLUMNS.slice(1).map(({ label, value }) => [label, show(value(asset))])),
      chips(
        "Needs, from this upload",
        included.map((needed) => h("button.link", { click: () => goTo(needed) }, title(needed))),
      ),
      chips(
        "Needs, from elsewhere",
        missing.map((needed) => h("code", needed.kuid)),
      ),
      asWritten(asset),
    ];
  });
}
