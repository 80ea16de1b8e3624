import { h } from "../shared/dom.js";
import { show } from "../shared/words.js";
import { tableBrowser } from "./browser.js";
import { asWritten, chips, facts, origin } from "./details.js";

const COLUMNS = [
  { label: "KUID", value: (asset) => asset.kuid },
  { label: "Kind", value: (asset) => asset.kind },
  { label: "Version", kind: "numeric", value: (asset) => asset.version },
  { label: "Trainz build", value: (asset) => asset.build },
  { label: "Dependencies", kind: "numeric", value: (asset) => asset.dependencies.length },
];

export function assetBrowser({ catalog, assets }) {
  function describe(asset) {
    const { included = [], missing = [] } = Object.groupBy(asset.dependencies, ({ id }) =>
      assets.find(id) ? "included" : "missing",
    );
    return [
      origin(asset),
      h("p", h("code", asset.kuid)), // too long for a row of facts
      facts(COLUMNS.slice(1).map(({ label, value }) => [label, show(value(asset))])),
      chips(
        "Needs, from this upload",
        included.map((needed) => assets.link(needed.id)),
      ),
      chips(
        "Needs, from elsewhere",
        missing.map((needed) => h("code", needed.kuid)),
      ),
      asWritten(asset),
    ];
  }
  return tableBrowser("asset", catalog.assets, { columns: COLUMNS, describe });
}
