import { addressParts, setAddress } from "../shared/address.js";
import { postMod } from "../shared/api.js";
import { byId, fill, h } from "../shared/dom.js";
import { save, stem } from "../shared/downloads.js";
import { Feedback } from "../shared/feedback.js";
import { findingBrowser, incompleteNotice, tallyFindings } from "../shared/findings.js";
import { connectPicker } from "../shared/picker.js";
import { reportTabs } from "../shared/tabs.js";
import { dialectTitle } from "../shared/words.js";
import { assetBrowser } from "./assets.js";
import { Edits } from "./edits.js";
import { Directory } from "./links.js";
import { mapGallery } from "./maps.js";
import { unitBrowser, weaponBrowser } from "./units.js";

/** If only the lint fails, the catalog is still worth showing, with the failure among its findings. */
async function inspect(file, signal) {
  const ask = async (operation, options) => (await postMod(operation, { file }, options, signal)).json();
  const catalog = await ask("catalog", { pictures: true });
  const findings = await ask("lint", {}).then(
    (lint) => lint.diagnostics,
    (error) => [
      { severity: "error", code: "lint-failed", message: `The mod was not checked: ${error.message}` },
      ...catalog.diagnostics,
    ],
  );
  return { catalog, findings };
}

/** Browse one mod's catalog and its lint findings, and edit its figures. */
export function startMod() {
  const feedback = new Feedback(byId("mod"));
  const showPicked = connectPicker(byId("mod-picker"));
  const report = byId("mod-report");
  let upload, edits, inspected, tabs;
  let browsers = {}; // the tables that have been drawn, by their name in the address

  function downloadSheet(kind, format) {
    const work = async (signal) => (await postMod("table", { file: upload }, { kind, format }, signal)).blob();
    feedback.run("Writing the sheet…", work, (sheet) => {
      save(sheet, `${stem(upload)}-${kind}s.${format}`);
      return "Sheet downloaded";
    });
  }

  function show({ catalog, findings }) {
    const [units, weapons, assets] = ["units", "weapons", "assets"].map(
      (list) => new Directory(list, catalog[list]),
    );
    const mod = { catalog, units, weapons, assets, edits, downloadSheet };
    const table = (list, makeBrowser) => () => (browsers[list] = makeBrowser(mod)).element;
    browsers = {};
    tabs = reportTabs(
      "contents",
      "Contents of the mod",
      [
        ["Units", catalog.units, table("units", unitBrowser)],
        ["Maps", catalog.maps, mapGallery],
        ["Weapons", catalog.weapons, table("weapons", weaponBrowser)],
        ["Assets", catalog.assets, table("assets", assetBrowser)],
        ["Findings", findings, findingBrowser],
      ],
      (list) => setAddress(["mod", list]),
    );
    tabs.select?.(addressParts()[1]);
    const errors = catalog.diagnostics.filter((found) => found.severity === "error");
    fill(
      report,
      errors.length > 0 &&
        incompleteNotice("Part of this mod could not be read, so its lists are incomplete.", errors),
      tabs.element ?? h("p.card.empty", "No units, weapons, maps or assets were found. Is the dialect right?"),
      edits.element,
    );
    return `Read as ${dialectTitle(catalog.dialect)} · ${tallyFindings(findings) || "no findings"}`;
  }

  /** Follow a link, or the browser's Back. */
  function navigate(list, id) {
    tabs?.select?.(list);
    if (id && Object.hasOwn(browsers, list)) browsers[list].goTo(id);
  }

  /** The server's refusal names each mod of the upload, in quotes. */
  function offerRoots(error) {
    const { message } = error.diagnostics?.find((found) => found.code === "several-mods") ?? {};
    if (!message) throw error;
    const choose = (root) => () => open(Object.assign(upload, { root, label: `${upload.name} › ${root}` }));
    return [...message.matchAll(/(['"])(.*?)\1/g)].map(([, , root]) => h("button", { click: choose(root) }, root));
  }

  function refresh() {
    if (!upload) return;
    fill(report);
    feedback.run(
      "Reading the mod…",
      (signal) => inspect(upload, signal).catch(offerRoots),
      (result) => {
        if (!Array.isArray(result)) return show((inspected = result));
        fill(report, h("div.actions", result));
        return "This holds several mods. Choose one:";
      },
    );
  }

  function open(file) {
    if (edits && !edits.mayDiscard()) return;
    showPicked((upload = file));
    edits = new Edits(file, feedback, () => feedback.say(show(inspected)));
    setAddress(["mod"], { replace: true });
    refresh();
  }

  addEventListener("beforeunload", (event) => edits?.unsaved && event.preventDefault());
  return { feedback, open, refresh, navigate };
}
