import { startDiff } from "./diff/view.js";
import { startFile } from "./file/view.js";
import { startMod } from "./mod/view.js";
import { connection } from "./shared/api.js";
import { byId } from "./shared/dom.js";
import { acceptDrops } from "./shared/picker.js";
import { connectTabs } from "./shared/tabs.js";
import { isMod } from "./shared/uploads.js";

const uses = { file: startFile(), mod: startMod(), diff: startDiff() };
const outdated = new Set();
let current;

const select = connectTabs(byId("uses"), Object.keys(uses).map(byId), (panel) => {
  current = panel.id;
  if (outdated.delete(current)) uses[current].refresh();
});
select(byId("file"));

/** A hidden use waits until it is shown, since its mod may be a large upload. */
function refresh() {
  Object.keys(uses).forEach((name) => outdated.add(name));
  select(byId(current));
}

/** Whatever was dropped goes to the use that can show it. */
function route(uploads) {
  let name = current;
  if (uploads.length > 1) name = "diff";
  else if (name === "file" && isMod(uploads[0])) name = "mod";
  select(byId(name));
  uses[name].open(...uploads);
}

acceptDrops(document.documentElement, route, (error) => uses[current].feedback.fail(error));
document.addEventListener("picked", (event) => route(event.detail));

connection.dialect = byId("dialect").value;
byId("dialect").addEventListener("change", (event) => {
  connection.dialect = event.target.value;
  refresh();
});

connection.onKeyNeeded = () => {
  byId("key-form").hidden = false;
  byId("key").focus();
  byId("key").select();
};
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  connection.key = byId("key").value.trim();
  event.target.hidden = true;
  byId(`${current}-tab`).focus();
  refresh();
});
