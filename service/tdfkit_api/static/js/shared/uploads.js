// An upload is a File. A folder becomes a tar archive with the folder's name as its `label`.
import { Problem } from "./api.js";
import { tar } from "./tar.js";

// The server reads no .rar or .cdp, but its refusal belongs with the mods, not in an empty editor.
const ARCHIVE = /\.(hpi|ufo|ccx|gp3|kmp|zip|sdz|7z|sd7|rar|cdp|tar|tgz|tbz2|txz|tar\.(gz|bz2|xz))$/i;
const HISTORY = /(^|\/)\.(git|hg|svn)(\/|$)/; // large, private and no part of the mod

export const isMod = (upload) => ARCHIVE.test(upload.name);

function folderUpload(name, members) {
  if (!members.length) throw new Problem(name ? `The folder ${name} is empty.` : "That folder is empty.");
  const lastModified = members.reduce((latest, [, file]) => Math.max(latest, file.lastModified), 0);
  return Object.assign(new File(tar(members), `${name}.tar`, { lastModified }), { label: `${name}/` });
}

export function pickedFolder(files) {
  const members = files.map((file) => [file.webkitRelativePath, file]);
  return folderUpload(
    members[0]?.[0].split("/")[0],
    members.filter(([path]) => !HISTORY.test(path)),
  );
}

async function walk(entry) {
  if (HISTORY.test(entry.name)) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const reader = entry.createReader();
  const members = [];
  for (;;) {
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (!batch.length) return members.flat();
    members.push(...(await Promise.all(batch.map(walk))));
  }
}

export async function droppedUploads(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  if (items.length > 2)
    throw new Problem("Drop one thing, or two to compare. For a whole mod, drop its folder or its archive.");
  return Promise.all(
    items.map(async (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? folderUpload(entry.name, await walk(entry)) : item.getAsFile();
    }),
  );
}
