import { startDiff } from "./diff/view.js";
import { startFile } from "./file/view.js";
import { startMod } from "./mod/view.js";
import { addressParts, setAddress } from "./shared/address.js";
import { connection } from "./shared/api.js";
import { connectBasePicker } from "./shared/base.js";
import { byId } from "./shared/dom.js";
import { acceptDrops } from "./shared/picker.js";
import { connectTabs } from "./shared/tabs.js";
import { isMod } from "./shared/uploads.js";

const views = { file: startFile(), mod: startMod(), diff: startDiff() };
const outdated = new Set();
let current;

const showTab = connectTabs(byId("views"), Object.keys(views).map(byId), (panel) => go(panel.id));

function show(name) {
  current = name;
  showTab(byId(name));
  document.title = `${byId(`${name}-tab`).textContent} · tdfkit`;
  byId(name).querySelector(".base-slot")?.append(byId("base-picker"));
  if (outdated.delete(name)) views[name].refresh();
}

function go(name) {
  if (name !== current) setAddress([name]);
  show(name);
}

function followAddress() {
  const [name, ...rest] = addressParts();
  const wanted = Object.hasOwn(views, name) ? name : "file";
  if (wanted !== current) show(wanted);
  views[wanted].navigate?.(...rest);
}

/** A hidden view waits until it is shown, since its mod may be a large upload. */
function refresh(names = Object.keys(views)) {
  for (const name of names) if (name !== current) outdated.add(name);
  views[current].refresh();
}

/** Whatever was dropped goes to the view that can show it. */
function route(uploads) {
  go(uploads.length > 1 ? "diff" : current === "file" && isMod(uploads[0]) ? "mod" : current);
  views[current].open(...uploads);
}

const fail = (error) => views[current].feedback.fail(error);

addEventListener("hashchange", followAddress);
followAddress();
acceptDrops(document.documentElement, route, fail);
document.addEventListener("picked", (event) => route(event.detail));
document.addEventListener("pick-failed", (event) => fail(event.detail));
connectBasePicker(() => refresh(["mod", "diff"]), fail);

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
