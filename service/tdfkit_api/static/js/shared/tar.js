// Tar has no checksum over its contents, so the browser can send a folder of any size without our reading it.
const BLOCK = 512;
const encoder = new TextEncoder();

const padding = (size) => new Uint8Array(-size & (BLOCK - 1));

function header(type, size) {
  const block = new Uint8Array(BLOCK);
  const put = (offset, text) => block.set(encoder.encode(text), offset);
  put(0, "member");
  put(100, "0000644");
  put(124, size.toString(8).padStart(11, "0"));
  put(148, " ".repeat(8));
  put(156, type);
  put(257, "ustar\x0000");
  put(
    148,
    `${block
      .reduce((sum, byte) => sum + byte, 0)
      .toString(8)
      .padStart(6, "0")}\0`,
  );
  return block;
}

/** A pax record holds a UTF-8 path of any length. It begins with its own length, those digits included. */
function pathRecord(path) {
  const rest = ` path=${path}\n`;
  const size = encoder.encode(rest).length;
  return encoder.encode(`${size + String(size + String(size).length).length}${rest}`);
}

/** The parts of a Blob that holds `members`, each a [path, Blob]. */
export function tar(members) {
  const parts = members.flatMap(([path, file]) => {
    const record = pathRecord(path);
    return [
      header("x", record.length),
      record,
      padding(record.length),
      header("0", file.size),
      file,
      padding(file.size),
    ];
  });
  return [...parts, new Uint8Array(2 * BLOCK)];
}
