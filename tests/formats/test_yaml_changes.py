import random

import pytest

import tdfkit
from documents import MODS, data_files, to_form, to_text
from tdfkit.formats.yaml_changes import YamlChangeSet
from tdfkit.syntax.changes import ChangeSet


def edited(text, method, path, *arguments):
    changes = YamlChangeSet(text.encode())
    getattr(changes, method)(changes.find(*path.split()), *arguments)
    return changes.apply().decode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("# é\nA:\n  x:   1 # c\n", ("set_value", "a X", 2), "# é\nA:\n  x:   2 # c\n"),
        ("x: 'gun'\n", ("set_value", "x", "it's"), "x: 'it''s'\n"),
        ("x: 1\n", ("set_value", "x", "a: b"), 'x: "a: b"\n'),
        ("x:\ny: 1\n", ("set_value", "x", 5), "x: 5\ny: 1\n"),
        ("x: {$scale: 2}\n", ("set_value", "x", 5), "x: 5\n"),
        ("x: # c\n  $scale: 2\ny: 1\n", ("set_value", "x", 5), "x: 5 # c\ny: 1\n"),
        ("x: |\n  a\n  b\n\ny: 1\n", ("set_value", "x", 5), "x: 5\n\ny: 1\n"),
        ("x: &n 1\ny: *n\n", ("set_value", "y", 5), "x: &n 1\ny: 5\n"),
        ("x: [a,  b, c]\n", ("set_value", "x", ["z", "b", "c", "d"]), "x: [z,  b, c, d]\n"),
        ("x: [a, b, c]\n", ("set_value", "x", ["b"]), "x: [b]\n"),
        ("x:\n- a # 1\n- b\n", ("set_value", "x", ["a", "c", "d"]), "x:\n- a # 1\n- c\n- d\n"),
        ("x:\n- a\n- b\n", ("set_value", "x", "c"), "x: c\n"),
        ("A: {x: 1}\n", ("set", "a", "y", "p, q"), 'A: {x: 1, "y": "p, q"}\n'),
        ("A: {} # c\n", ("set", "a", "z", 1), "A: # c\n  z: 1\n"),
        ("A:\n    x: 1", ("set", "a", ("D", "z"), 1), "A:\n    x: 1\n    D:\n        z: 1"),
        ("A:\n  x: 1\n  D:\n    v: 1\n", ("set", "a", "z", 1), "A:\n  x: 1\n  z: 1\n  D:\n    v: 1\n"),
        ("A:\n  x: 1\n", ("set", "a", "$remove", ["p"]), "A:\n  x: 1\n  $remove: [p]\n"),
        ("A: &a\n  x: 1\nB: *a\n", ("set", "b", "x", 2), "A: &a\n  x: 1\nB: {<<: *a, x: 2}\n"),
        ("A: &a {x: 1}\nB:\n  <<: *a\n", ("set", "b", "x", 2), "A: &a {x: 1}\nB:\n  x: 2\n  <<: *a\n"),
        ("A:\n  x: 1\n", ("insert", "a", "X", 2), "A:\n  x: 1\n  X~2: 2\n"),
        ("# only\n", ("set", "", "x", 1), "# only\nx: 1\n"),
        ("{}\n", ("set", "", "x", 1), "{x: 1}\n"),
        ("A:\n  x: 1 # c\n  z: 2\n", ("remove", "a x"), "A:\n  z: 2\n"),
        ("A: # c\n  x: 1\nB: 1\n", ("remove", "a x"), "A: {} # c\nB: 1\n"),
        ("A: {x: 1, z: 2}\n", ("remove", "a z"), "A: {x: 1}\n"),
        ("# a\nA:\n  x: 1\n  # in\n# b\nB: 1\n", ("remove", "a", True), "# b\nB: 1\n"),
        ("A: 1\nB: 2\n", ("rename", "b", "a"), "A: 1\na~2: 2\n"),
    ],
)
def test_an_edit_touches_no_other_byte(before, edit, after, line_end):
    assert edited(before.replace("\n", line_end), *edit) == after.replace("\n", line_end)


def test_text_that_the_game_cannot_hold_is_refused_at_its_line():
    with pytest.raises(tdfkit.InputError) as raised:
        edited("A:\n  x: 1\n", "set_value", "a x", "1;2")
    assert [(found.code, found.line) for found in raised.value.diagnostics] == [("unwritable", 2)]


def same_edit(choice, data, dialect):
    """One random edit, made to the text and to its YAML."""
    tree, document = tdfkit.parse(data, dialect), to_form(data, "yaml", dialect)
    section = choice(tree.root.sections())
    key = choice(section.fields()).name
    action = choice(["set", "add", "nest", "remove", "rename", "copy", "drop"])
    results = []
    for make in (lambda: ChangeSet(tree), lambda: YamlChangeSet(document)):
        changes, scratch = make(), make()
        is_text = isinstance(changes, ChangeSet)
        root = tree.root if is_text else changes.root
        parent = tree.find(section.name) if is_text else changes.find(section.name)
        if action in ("set", "add", "nest"):
            changes.set(parent, {"set": key, "add": "fresh", "nest": ("NEW", "fresh")}[action], "7 up")
        elif action == "remove":
            changes.remove(parent.field(key) if is_text else changes.find(key, parent=parent))
        elif action == "drop":
            changes.remove(parent, comments=True)
        elif action == "rename":
            changes.rename(parent, "Fresh")
        else:
            original = parent if is_text else scratch.find(section.name)
            scratch.rename(original, "Fresh")
            changes.insert_text(root, scratch.text_of(original), after=parent)
        results.append(bytes(changes.apply()))
    return action, results[0], to_text(results[1])


@pytest.mark.parametrize("mod", MODS)
def test_the_same_edit_to_text_and_to_its_yaml_gives_the_same_bytes(corpus, mod):
    dialect, generator = mod.split("/")[0], random.Random(mod)
    tried = 0
    for path in generator.sample(data_files(corpus / mod), 60):
        data = path.read_bytes()
        tree = tdfkit.parse(data, dialect)
        sections = tree.root.sections()
        if len(data) < 20_000 and not tree.diagnostics and sections and all(s.fields() for s in sections):
            action, direct, through_yaml = same_edit(generator.choice, data, dialect)
            assert direct == through_yaml, (path, action)
            assert direct != data
            tried += 1
    assert tried > 10
