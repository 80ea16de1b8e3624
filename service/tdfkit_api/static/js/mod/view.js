import { postForJson } from "../shared/api.js";
import { byId, fill, h } from "../shared/dom.js";
import { Feedback } from "../shared/feedback.js";
import { findingBrowser, tallyFindings } from "../shared/findings.js";
import { connectPicker } from "../shared/picker.js";
import { reportTabs } from "../shared/tabs.js";
import { dialectTitle } from "../shared/words.js";
import { assetBrowser } from "./assets.js";
import { mapGallery } from "./maps.js";
import { unitBrowser, weaponBrowser } from "./units.js";

/** If only the lint fails, the catalog is still worth showing, with the failure among its findings. */
async function inspect(file, signal) {
  const catalog = await postForJson("catalog", { file }, {}, signal);
  const findings = await postForJson("lint", { file }, {}, signal).then(
    (lint) => lint.diagnostics,
    (error) => [
      { severity: "error", code: "lint-failed", message: `The mod was not checked: ${error.message}` },
      ...catalog.diagnostics,
    ],
  );
  return { catalog, findings };
}

/** Browse one mod's catalog and its lint findings. */
export function startMod() {
  const feedback = new Feedback(byId("mod"));
  const showPicked = connectPicker(byId("mod-picker"));
  const report = byId("mod-report");
  let upload = null;

  function show({ catalog, findings }) {
    const tabs = reportTabs("contents", "Contents of the mod", [
      ["Units", catalog.units, () => unitBrowser(catalog)],
      ["Maps", catalog.maps, mapGallery],
      ["Weapons", catalog.weapons, () => weaponBrowser(catalog)],
      ["Assets", catalog.assets, assetBrowser],
      ["Findings", findings, findingBrowser],
    ]);
    const isPartial = catalog.diagnostics.some((found) => found.severity === "error");
    fill(
      report,
      isPartial && h("p.problem", "Part of this mod could not be read, so its lists are incomplete: see Findings."),
      tabs ?? h("p.card.empty", "No units, weapons, maps or assets were found. Is the dialect right?"),
    );
    return `Read as ${dialectTitle(catalog.dialect)} · ${tallyFindings(findings) || "no findings"}`;
  }

  function refresh() {
    if (!upload) return;
    fill(report);
    feedback.run("Reading the mod…", (signal) => inspect(upload, signal), show);
  }

  function open(file) {
    showPicked((upload = file));
    refresh();
  }

  return { feedback, open, refresh };
}
