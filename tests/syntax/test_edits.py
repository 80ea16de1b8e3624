import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdfkit
from documents import plain, to_form, to_text, well_formed
from tdfkit.formats.documents import read_document
from tdfkit.formats.yaml_changes import YamlChangeSet
from tdfkit.syntax.changes import ChangeSet
from tdfkit.text.spans import apply_edits

UNIT = b"// raft\n[UNITINFO]\n  {\n  Name = Raft;  // for now\n  hp=1;\n  HP = 5 ;\n\n  [Sounds] { ok=beep; }\n  }\n"


def test_set_changes_only_the_value_that_the_engine_reads():
    tree = tdfkit.parse(UNIT)
    assert bytes(tree.set(("unitinfo", "hp"), 70)) == UNIT.replace(b"= 5 ;", b"= 70 ;")
    assert bytes(tree.set(("UNITINFO", "name"), "Barge")) == UNIT.replace(b"Raft", b"Barge")
    assert bytes(tree) == UNIT


def test_new_entries_follow_the_files_style():
    tree = tdfkit.parse(UNIT)
    assert bytes(tree.set(("unitinfo", "Floats"), True)) == UNIT.replace(b"5 ;\n", b"5 ;\n  Floats = 1 ;\n")
    assert bytes(tree.add(("unitinfo", "sounds", "no"), "buzz")) == UNIT.replace(b"beep;", b"beep; no=buzz;")
    assert bytes(tree.add("Extra", {})) == UNIT + b"[Extra]\n  {\n  }\n"


def test_set_makes_missing_sections():
    assert (
        bytes(tdfkit.parse(b"").set(("A", "B", "v"), 1))
        == b"[A]\r\n{\r\n\t[B]\r\n\t{\r\n\t\tv=1;\r\n\t}\r\n}\r\n"
    )


def test_remove_takes_the_repeats_too():
    tree = tdfkit.parse(UNIT)
    assert bytes(tree.remove(("unitinfo", "hp"))) == UNIT.replace(b"  hp=1;\n  HP = 5 ;\n", b"")
    assert bytes(tree.remove(("unitinfo", "sounds"))) == UNIT.replace(b"  [Sounds] { ok=beep; }\n", b"")
    with pytest.raises(KeyError):
        tree.remove(("unitinfo", "nothing"))


def test_an_edit_cannot_make_a_second_field():
    with pytest.raises(tdfkit.InputError):
        tdfkit.parse(UNIT).set(("unitinfo", "name"), "x;hp=9")
    assert bytes(tdfkit.parse(b"v=1;", "spring").set("v", "x;y")) == b'v="x;y";'


def test_acs_edits_keep_the_column():
    tree = tdfkit.parse(b"mass" + b" " * 36 + b"5\r\n", "trainz").set("mass", 6).set("kind", "hut")
    assert bytes(tree) == b"mass" + b" " * 36 + b"6\r\nkind" + b" " * 36 + b'"hut"\r\n'


def test_a_file_that_cannot_be_parsed_is_not_edited():
    with pytest.raises(tdfkit.InputError):
        tdfkit.parse(b"UNITINFO:\n  a: 1\n").set(("UNITINFO", "a"), 2)


def test_a_numbered_name_reaches_that_repeat():
    data = b"[MENUENTRY]{button=1;}\n[MenuEntry]{button=2;}\n"
    tree = tdfkit.parse(data)
    assert tree.find("menuentry~2", "button").value == "2"
    assert bytes(tree.set(("MENUENTRY~2", "button"), 5)) == data.replace(b"=2", b"=5")
    assert bytes(tree.remove("MENUENTRY~2")) == b"[MENUENTRY]{button=1;}\n"
    assert len(tree.set(("MENUENTRY~3", "button"), 5).root.sections()) == 3
    with pytest.raises(KeyError):
        tree.set(("MENUENTRY~4", "button"), 5)


def test_a_comment_inside_a_value_stays():
    assert bytes(tdfkit.parse(b"a=/*x*/5 /* was 4 */;").set("a", 6)) == b"a=/*x*/6 /* was 4 */;"


def test_a_value_that_swallowed_the_next_line_is_not_overwritten():
    with pytest.raises(tdfkit.InputError):
        tdfkit.parse(b"a=1\nb=2;").set("a", 6)


def test_an_edit_that_changes_how_its_neighbour_is_read_is_refused():
    with pytest.raises(tdfkit.InputError):
        tdfkit.parse(b'a=1; b=x";', "spring").set("a", '"y')


def test_new_spring_text_takes_the_encoding_that_the_file_has():
    assert bytes(tdfkit.parse("a=é;b=1;".encode(), "spring").set("b", "à")) == "a=é;b=à;".encode()
    assert bytes(tdfkit.parse(b"a=\xe9;b=1;", "spring").set("b", "à")) == b"a=\xe9;b=\xe0;"
    assert tdfkit.parse(b"b=1;", "spring").set("b", "a — b → c").root.get("b") == "a — b → c"


def test_a_change_set_makes_many_edits_at_once():
    tree = tdfkit.parse(b"[A]\n{\n\tx=1;\n}\n\n// gun\n[B]\n{\n\tx=1; // low\n\ty=2;\n}\n")
    first, second = tree.root.sections()
    scratch, changes = ChangeSet(tree), ChangeSet(tree)
    scratch.rename(second, "C")
    scratch.set(second, "x", 9)
    changes.insert_text(tree.root, scratch.text_of(second), after=second)
    changes.set(second, ("DAMAGE", "default"), 1)
    changes.set(second, ("damage", "default"), 5)
    changes.remove(second.field("y"))
    changes.set_value(first.field("x"), 3)
    changes.remove(first)
    expected = (
        b"\n// gun\n[B]\n{\n\tx=1; // low\n\t[DAMAGE]\n\t{\n\t\tdefault=5;\n\t}\n}\n"
        b"\n// gun\n[C]\n{\n\tx=9; // low\n\ty=2;\n}\n"
    )
    assert bytes(changes.apply()) == apply_edits(tree.data, changes.edits) == expected


def test_spans_are_bytes_of_the_file_that_was_written():
    document = "\ufeff# é\r\nUnit:\r\n  Näme: 'Möwe'  # x\r\n  hp: 1\r\n  hp~2: 2\r\n".encode()
    for data, tree, expected in (
        (document, read_document(document, "yaml"), ("Näme", "'Möwe'", "hp~2: 2")),
        (
            text := b'[Unit]{N\xc3\xa4me="M";hp=1;hp=2;}',
            tdfkit.parse(text, "spring"),
            ("Näme", '"M"', "hp=2;"),
        ),
    ):
        node = tree.find("unit", "näme")
        spans = (node.key_span, node.value_span, tree.diagnostics[0].span)
        assert tuple(data[slice(*span)].decode() for span in spans) == expected
    assert "span" not in tree.diagnostics[0].to_dict()


def test_an_acs_string_stays_one():
    assert bytes(tdfkit.parse(b'name "Hut"', "trainz").set("name", "12")) == b'name "12"'


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@settings(max_examples=200)
@given(well_formed, st.lists(st.integers(0, 99), min_size=1, max_size=4))
def test_edits_to_any_layout_mean_the_same_in_text_and_in_yaml(dialect, data, choices):
    tree, in_yaml = tdfkit.parse(data, dialect), YamlChangeSet(to_form(data, "yaml", dialect))
    in_text = ChangeSet(tree)
    entries = [entry for entry in in_yaml.root.children if entry.name]
    pairs = list(zip(tree.root.children(), entries, strict=True))
    for choice in choices if pairs else ():
        node, entry = pairs[choice // 4 % len(pairs)]
        for changes, target in ((in_text, node), (in_yaml, entry)):
            if choice % 4 == 0:
                changes.remove(target, comments=choice > 49)
            elif choice % 4 == 1:
                changes.rename(target, f"n{choice}")
            elif node.is_section:
                changes.set(target, ("new", "key")[choice % 2 :], "x y")
            else:
                changes.set_value(target, choice)
    assert plain(bytes(in_text.apply()), dialect) == plain(to_text(in_yaml.apply()), dialect)
