import { connection } from "./api.js";
import { byId, h } from "./dom.js";
import { acceptDrops, connectPicker } from "./picker.js";
import { dialectTitle } from "./words.js";

const UPLOADED = "/"; // no held game's name has a slash

/** The choice of the game beneath a mod: none, one that the server holds, or an upload. */
export async function connectBasePicker(onChange, onError) {
  const select = byId("base");
  const ownOption = h("option", { value: UPLOADED });
  let upload;

  function choose() {
    connection.base = select.value === UPLOADED ? upload : select.value;
    onChange();
  }

  function take([file]) {
    upload = file;
    ownOption.text = file.label ?? file.name;
    select.append(ownOption);
    select.value = UPLOADED;
    choose();
  }

  select.addEventListener("change", choose);
  connectPicker(byId("base-picker"), take);
  acceptDrops(byId("base-picker"), take, onError);
  // If this fails, so will the first upload, and that says why.
  const { bases = [] } = await fetch("v1/bases")
    .then((response) => response.json())
    .catch(() => ({}));
  select.append(
    ...bases.map(({ name, dialect }) => h("option", { value: name }, `${name} (${dialectTitle(dialect)})`)),
  );
}
