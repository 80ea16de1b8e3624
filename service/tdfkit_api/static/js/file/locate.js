const firstWord = (text = "") => text.match(/[^\s"]+/)?.[0] ?? "";

/** The line, counted from 1, where `target` stands. The lossless JSON has no places, so its nodes are found in turn. */
export function lineOf(target, nodes, lines) {
  const text = lines.join("\n");
  let cursor = 0;
  function pass(word) {
    const found = text.indexOf(word, cursor);
    if (found >= 0) cursor = found + word.length;
  }
  function search(siblings) {
    return siblings.some((node) => {
      pass(node.type === "comment" ? node.text.trim() : firstWord(node.name));
      if (node === target) return true;
      pass(node.value?.includes("\n") ? firstWord(node.value) : (node.value ?? ""));
      pass(node.comment?.trim() ?? "");
      return search(node.nodes ?? []);
    });
  }
  search(nodes);
  return text.slice(0, cursor).split("\n").length;
}
