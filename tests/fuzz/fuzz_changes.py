"""Fuzzes the recovering scanners with their fixes, the change sets of text and YAML, or the merge.

    python tests/fuzz/fuzz_changes.py recovery|edits|merge SEED_FOLDER -max_total_time=300

Coverage is measured only in Python, so point PYTHONPATH at a copy of tdfkit without its compiled modules.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["tdfkit"]):
    from tdfkit.compare.merging import documents, yaml_blocks  # noqa: F401 - imported on demand otherwise
    from tdfkit.formats.plain import plain
    from tdfkit.formats.yaml_changes import YamlChangeSet
    from tdfkit.syntax.changes import ChangeSet
    from tdfkit.syntax.fixes import certain_fix
    from tdfkit.syntax.parser import parse
    from tdfkit.text.errors import InputError
    from tdfkit.text.spans import apply_edits, without_overlaps

DIALECTS = ("ta", "spring", "trainz")


def nodes(section):
    return [node for child in section.children() for node in (child, *nodes(child))]


def entries(changes, section):
    own = [child for child in section.children or () if child.name and changes.at(child.span.start) is child]
    return [entry for child in own for entry in (child, *entries(changes, child))]


def recovery(data):
    for dialect in DIALECTS:
        tree = parse(data, dialect)
        assert tree.ok == all(found.severity != "error" for found in tree.diagnostics)
        for node in nodes(tree.recovered.root):
            assert 0 <= node.start <= node.end <= len(data)
            repr(node)
        rounds = 0
        while fixes := {edit for found in tree.diagnostics for edit in certain_fix(tree, found)}:
            tree = parse(apply_edits(tree.data, without_overlaps(fixes)), dialect)
            rounds += 1
            assert rounds <= len(data), "the fixes never end"


def edit(changes, targets, is_section, choices):
    """Each byte picks an entry and what is done to it. The change set checks its own result."""
    for choice in choices if targets else b"":
        target = targets[choice // 4 % len(targets)]
        if choice % 4 == 0:
            changes.remove(target, choice > 127)
        elif choice % 4 == 1:
            changes.rename(target, f"n{choice}")
        elif is_section(target):
            changes.set(target, ("a", "b")[choice % 2 :], "x y")
        else:
            changes.set_value(target, choice)
    return changes.apply()


def edits(data):
    choices, text = data[:3], data[3:]
    for dialect in DIALECTS:
        tree = parse(text, dialect)
        with suppress(InputError):
            assert edit(ChangeSet(tree), nodes(tree.root), lambda node: node.is_section, choices).ok
    with suppress(InputError):
        changes = YamlChangeSet(text)
        edit(changes, entries(changes, changes.root), lambda entry: entry.children is not None, choices)


def merge(data):
    """The input is three versions between form feeds. A clean merge has each top-level value that a side changed."""
    versions = [*data.split(b"\f", 2), b"", b""][:3]
    documents.merge_file(*versions, "f", "yaml", "ta")
    for dialect in DIALECTS:
        merged = documents.merge_file(*versions, "f", "text", dialect)
        trees = [parse(text, dialect) for text in (*versions, merged.data)]
        if dialect == "spring" and not merged.conflicts and all(tree.ok for tree in trees):
            base, ours, theirs, result = map(plain, trees)
            for key, value in (*ours.items(), *theirs.items()):
                assert isinstance(value, dict) or value == base.get(key) or result.get(key) == value


if __name__ == "__main__":
    documents.merge_lines = lambda *_: (b"", 1)  # git's own merge is not under test
    target = {"recovery": recovery, "edits": edits, "merge": merge}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
