import { h } from "./dom.js";
import { droppedUploads, pickedFolder } from "./uploads.js";

/** Make a picker's buttons open the file dialog. By default, what is chosen goes wherever a drop on the page would. */
export function connectPicker(
  picker,
  onPick = (uploads) => document.dispatchEvent(new CustomEvent("picked", { detail: uploads })),
) {
  for (const button of picker.querySelectorAll("[data-choose]")) {
    const isFolder = button.dataset.choose === "folder";
    const input = h("input", { type: "file", hidden: "", webkitdirectory: isFolder ? "" : null });
    input.addEventListener("change", () => {
      const files = [...input.files];
      input.value = ""; // so that choosing the same file again counts
      try {
        if (isFolder || files.length) onPick(isFolder ? [pickedFolder(files)] : files);
      } catch (error) {
        document.dispatchEvent(new CustomEvent("pick-failed", { detail: error }));
      }
    });
    button.addEventListener("click", () => input.click());
    picker.append(input);
  }
  return (upload) =>
    (picker.querySelector(".picked").textContent = upload ? (upload.label ?? upload.name) : "Nothing yet");
}

const taken = new WeakSet(); // the drag events that an inner target has handled

/** Take files and folders dropped on `target`, unless something inside it took them first. */
export function acceptDrops(target, onDrop, onError) {
  function take(event) {
    if (!event.dataTransfer.types.includes("Files") || taken.has(event)) return false;
    taken.add(event);
    event.preventDefault();
    return true;
  }
  target.addEventListener("dragover", (event) => target.classList.toggle("dragging", take(event)));
  target.addEventListener("dragleave", () => target.classList.remove("dragging"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dragging");
    if (take(event)) droppedUploads(event.dataTransfer).then(onDrop, onError);
  });
}
