// The lossless JSON has no line numbers, so a node is found by searching each form of the text.
// A `path` is the nodes from the top level down to the one sought, and lines count from 1.

const firstWord = (text = "") => text.match(/[^\s"]+/)?.[0] ?? "";
const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;

/** Call `visit` for each node in the order of the file, up to and including `target`. */
const walkTo = (target, nodes, visit) =>
  nodes.some((node) => {
    visit(node);
    return node === target || walkTo(target, node.nodes ?? [], visit);
  });

function inGameText(path, nodes, lines) {
  const text = lines.join("\n");
  let [cursor, start] = [0, 0];
  function pass(word) {
    const found = text.indexOf(word, cursor);
    if (found >= 0) cursor = found + word.length;
  }
  walkTo(path.at(-1), nodes, (node) => {
    pass(node.type === "comment" ? node.text.trim() : firstWord(node.name));
    start = cursor;
    pass(node.value?.includes("\n") ? firstWord(node.value) : (node.value ?? ""));
    pass(node.comment?.trim() ?? "");
  });
  return lineAt(text, start);
}

function inJson(path, nodes, lines) {
  const text = lines.join("\n");
  const name = /"name"\s*:/g;
  walkTo(path.at(-1), nodes, (node) => "name" in node && name.exec(text));
  return lineAt(text, name.lastIndex);
}

function inYaml(path, nodes, lines) {
  const keyOf = (line) => line.match(/^( *)["']?([^#\s].*?)(?:~\d+)?["']?:(?: |$)/);
  let [line, siblings] = [0, nodes];
  for (const node of path) {
    const name = node.name.toLowerCase();
    let earlier = siblings.filter((other) => other.name?.toLowerCase() === name).indexOf(node);
    let indent;
    const index = lines.findIndex((text, index) => {
      const key = index >= line && keyOf(text);
      indent ??= key ? key[1] : undefined;
      return key && key[1] === indent && key[2].toLowerCase() === name && earlier-- === 0;
    });
    if (index < 0) break;
    [line, siblings] = [index + 1, node.nodes];
  }
  return line || 1;
}

export const lineOf = (path, nodes, { format, lines }) =>
  (({ yaml: inYaml, json: inJson })[format] ?? inGameText)(path, nodes, lines);
