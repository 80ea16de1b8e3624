import pytest

import tdfkit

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
