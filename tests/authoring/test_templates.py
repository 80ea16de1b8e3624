import pytest

from authoring.helpers import places, project, refusal, unit, write
from tdfkit import LimitError
from tdfkit.authoring import inheritance
from tdfkit.operations.build import build
from tdfkit.operations.explain import explain
from tdfkit.operations.opening import open_mod
from tdfkit.reports.explain import as_text
from tdfkit.storage.limits import Limits


def as_dict(node):
    return {child.name: as_dict(child) if child.is_section else child.value for child in node.children()}


def compiled(folder, path, **options):
    with open_mod(folder, **options) as mod:
        assert mod.container.errors == []
        return as_dict(mod.tree(path).root)


def expand(tmp_path, templates, body, dialect="ta"):
    files = {"templates/t.yaml": templates, "weapons/w.tdf.yaml": f"W: {body}"}
    return compiled(project(tmp_path, files, dialect), "weapons/w.tdf")["W"]


@pytest.mark.parametrize(
    ("templates", "body", "expected"),
    [
        ("a: {x: 1, D: {p: 1, q: 2}}", "{d: {P: 5}, $extends: A}", {"x": "1", "d": {"P": "5", "q": "2"}}),
        ("a: {x: 1}\nb: {x: 2}", "{$extends: [a, b]}", {"x": "2"}),
        ("r: {x: 1}\na: {$extends: r, x: 2}\nb: {$extends: r}", "{$extends: [a, b]}", {"x": "2"}),
        ("a: {x: 4}\nb: {x: {$scale: 1.5}}", "{$extends: [a, b], x: {$scale: 2}}", {"x": "12"}),
        ("a: {x: 1, D: {p: 1}}", "{$extends: a, $remove: [X, d], D: {q: 2}}", {"D": {"q": "2"}}),
        ("a: {D: {p: 1, q: 2}}", "{$extends: a, D: {$remove: p}}", {"D": {"q": "2"}}),
        ("a: {c: A B}", "{$extends: a, c: {$remove: [a], $add: [b, C]}}", {"c": "B C"}),
        ("a: {c: A B}", "{$extends: a, c: {$remove: B}}", {"c": "A"}),
        ("a: {range: 25}", "{$extends: a, range: {$scale: 0.5}}", {"range": "13"}),
        ("a: {reloadtime: .1}", "{$extends: a, reloadtime: {$scale: 3}}", {"reloadtime": "0.3"}),
        ("a: {DAMAGE: {x: 5}}", "{$extends: a, DAMAGE: {x: {$scale: 1.5}}}", {"DAMAGE": {"x": "8"}}),
        ("a: {x: 1, x~2: 2}", "{$extends: a, x: 3}", {"x": "3"}),
        ("a: {D: {p: 1}}", "{E: {$extends: a/d}}", {"E": {"p": "1"}}),
        ("a: &a {x: 010}\nb: {<<: *a, turret: true}", "{$extends: b}", {"x": "010", "turret": "1"}),
    ],
)
def test_merging(tmp_path, templates, body, expected):
    assert expand(tmp_path, templates, body) == expected


def test_an_heir_never_changes_its_parent_or_a_shared_anchor(tmp_path):
    text = "A: {D: &d {p: 1}}\nB: {$extends: A, D: {p: 2}}\nC: {$extends: A, E: *d}\n"
    assert compiled(project(tmp_path, {"weapons/w.tdf.yaml": text}), "weapons/w.tdf") == {
        "A": {"D": {"p": "1"}},
        "B": {"D": {"p": "2"}},
        "C": {"D": {"p": "1"}, "E": {"p": "1"}},
    }


def test_own_comments_stay_with_their_keys(tmp_path):
    files = {
        "templates/t.yaml": "a:\n  # theirs\n  x: 1\n  y: 2  # theirs\n",
        "weapons/w.tdf.yaml": "W:\n  $extends: a\n  # why\n  x: 3  # was 1\n",
    }
    with open_mod(project(tmp_path, files)) as mod:
        assert mod.read("weapons/w.tdf").split() == b"[W] { // why x=3; // was 1 y=2; }".split()


def test_extending_the_base_and_plain_tdf(tmp_path):
    gate = "Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;"
    base = write(
        tmp_path / "game",
        {
            "units/pw.fbi": f"[UNITINFO]{{UnitName=PW;{gate}MaxDamage=1;MaxDamage=250;}}",
            "weapons/w.tdf": "[EMG]{ID=1;[DAMAGE]{default=8;pw=2;}}",
        },
    )
    files = {
        "units/pw.fbi.yaml": "UNITINFO: {$extends: PW, MaxDamage: {$scale: 2}}",
        "units/two.fbi.yaml": unit("TWO", "$extends: pw"),
        "weapons/old.tdf": "[OLD]{range=5;}",
        "weapons/new.tdf.yaml": "NEW: {$extends: [emg, old], DAMAGE: {default: 9}}",
    }
    folder = project(tmp_path / "mod", files)
    assert compiled(folder, "units/two.fbi", base=base)["UNITINFO"]["MaxDamage"] == "500"
    assert compiled(folder, "weapons/new.tdf", base=base) == {
        "NEW": {"ID": "1", "DAMAGE": {"default": "9", "pw": "2"}, "range": "5"}
    }
    story = "units/pw.fbi.yaml:1, $scale 2 on 250 from units/pw.fbi:1 (unit PW of the base)"
    assert story in as_text(explain("pw", folder, base=base))


def test_kingdoms_units_inherit_their_weapons(tmp_path):
    files = {
        "units/a.fbi.yaml": "UNITINFO: {unitname: A}\nWEAPON1: {range: 100, DAMAGE: {default: 7, air: 0.5}}",
        "units/b.fbi.yaml": "$extends: A\nUNITINFO: {unitname: B}\n"
        "WEAPON2: {$extends: a/weapon1, DAMAGE: {air: {$scale: 0.5}}}",
    }
    built = compiled(project(tmp_path, files, "kingdoms"), "units/b.fbi")
    assert built["WEAPON1"]["DAMAGE"] == {"default": "7", "air": "0.5"}
    assert built["WEAPON2"] == {"range": "100", "DAMAGE": {"default": "7", "air": "0.25"}}


def test_trainz_values_keep_their_kind(tmp_path):
    files = {
        "templates/t.yaml": 't: {text: "010", number: 010, nothing: null, empty: "", box: {}}',
        "a/config.txt.yaml": "$extends: t\nkuid: <kuid:1:1>\ncategory-era: [1990s]",
        "b/config.txt.yaml": "$extends: a\nkuid: <kuid:1:2>\ncategory-era: {$add: [2000s]}",
    }
    with open_mod(project(tmp_path, files, "trainz")) as mod:
        data = mod.read("b/config.txt")
    assert data.startswith(b"\xef\xbb\xbftext" + b" " * 36 + b'"010"\r\n')
    expected = b'number 010 nothing empty "" box { } kuid <kuid:1:2> category-era "1990s;2000s"'
    assert data.split()[2:] == expected.split()


def test_trainz_refuses_what_it_cannot_hold(tmp_path):
    files = {"templates/t.yaml": 't:\n  name: a "b"\n', "config.txt.yaml": "$extends: t\nkuid: <kuid:1:1>"}
    assert places(refusal(project(tmp_path / "p", files, "trainz"))) == [
        ("unwritable", "templates/t.yaml", 2)
    ]


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("$extends: tnak", "unknown-parent", "did you mean 'tank'"),
        ("$extends: ../../other.yaml", "unsafe-path", "outside the project"),
        ("$extends: {a: b}", "bad-directive", "takes a name"),
        ("$extends: A", "extends-cycle", "itself"),
        ("$extend: tank", "unknown-directive", "did you mean '$extends'"),
        ("$remove: [Corpse]", "nothing-to-remove", "'Corpse'"),
        ("Category: {$add: A, $remove: B}", "nothing-to-remove", "'B'"),
        ("MaxDamage: {$scale: 2}", "nothing-to-scale", "'MaxDamage'"),
        ("MaxDamage: {$scale: nan}", "bad-directive", "number"),
        ('note: "slow;armor=9000"', "unwritable", ";"),
        ("Name: Танк", "unwritable", "windows-1252"),
    ],
)
def test_refusals_name_the_cause_and_the_line(tmp_path, line, code, words):
    files = {"templates/t.yaml": "tank: {x: 1}", "units/A.FBI.yaml": unit("A", line)}
    (found,) = refusal(project(tmp_path / "p", files))
    assert (found.code, found.file, found.line) == (code, "units/A.FBI.yaml", 2)
    assert words in found.message + found.hint


@pytest.mark.parametrize(
    "files",
    [
        {"templates/t.yaml": "a: {$extends: b}\nb: {$extends: a}", "units/A.FBI.yaml": unit("A")},
        {"templates/t.yaml": "t: {s: {$extends: t}}", "units/A.FBI.yaml": unit("A", "$extends: t")},
        {"units/A.FBI.yaml": unit("A", "$extends: B"), "units/B.FBI.yaml": unit("B", "$extends: A")},
        {"weapons/w.tdf.yaml": "A: {$extends: B}\nB: {$extends: A}"},
    ],
)
def test_cycles(tmp_path, files):
    assert {found.code for found in refusal(project(tmp_path / "p", files))} == {"extends-cycle"}


def test_all_errors_come_at_once_and_each_only_once(tmp_path):
    files = {
        "templates/t.yaml": 't:\n  note: "a;b"\n',
        "templates/u.yaml": "u: {x: 1}\nw: 1\n",
        "units/A.FBI.yaml": unit("A", "$extends: t"),
        "units/B.FBI.yaml": unit("B", "$extends: t", "$remove: x"),
        "units/C.FBI.yaml": "a: [",
        "weapons/w.tdf.yaml": "W: {range: 1}",
    }
    assert places(refusal(project(tmp_path / "p", files))) == [
        ("unwritable", "templates/t.yaml", 2),
        ("bad-template", "templates/u.yaml", 2),
        ("nothing-to-remove", "units/B.FBI.yaml", 3),
        ("bad-yaml", "units/C.FBI.yaml", 1),
        ("no-weapon-id", "weapons/w.tdf.yaml", 1),
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_the_longest_chain(tmp_path, order):
    def chain(length):
        lines = ["t1: {x: 1}", *(f"t{n + 1}: {{$extends: t{n}}}" for n in range(1, length))]
        return {"templates/t.yaml": "\n".join(lines[::order]), "a.tdf.yaml": f"A: {{$extends: t{length}}}"}

    assert compiled(project(tmp_path / "under", chain(32)), "a.tdf") == {"A": {"x": "1"}}
    assert {found.code for found in refusal(project(tmp_path / "over", chain(33)))} == {"too-deep"}


def doubling(levels):
    lines = (f"t{n + 1}: {{a: {{$extends: t{n}}}, b: {{$extends: t{n}}}}}" for n in range(levels))
    return {
        "templates/t.yaml": "\n".join(("t0: {x: 1}", *lines)),
        "a.tdf.yaml": f"A: {{$extends: t{levels}}}",
    }


def test_a_template_bomb_is_refused(tmp_path):
    assert build(project(tmp_path / "under", doubling(10)), tmp_path / "out").paths == ["a.tdf"]
    with pytest.raises(LimitError, match=r"templates/t.yaml:\d+.*64,000,000 characters in one file"):
        build(project(tmp_path / "over", doubling(30)), tmp_path / "out")


def test_many_files_share_one_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(inheritance, "MAX_PROJECT_EXPANSION", 600_000)
    files = doubling(8)
    build(project(tmp_path / "p", files), tmp_path / "out")
    with pytest.raises(LimitError, match="in the project"):
        build(
            write(tmp_path / "p", {f"{n}.tdf.yaml": files["a.tdf.yaml"] for n in range(9)}), tmp_path / "out"
        )


def test_an_alias_bomb_is_refused(tmp_path):
    lines = ["a0: &a0 {x: 1}", *(f"a{n + 1}: &a{n + 1} {{p: *a{n}, q: *a{n}}}" for n in range(40))]
    with pytest.raises(LimitError, match=r"a.tdf.yaml:\d+.*aliases expand"):
        build(project(tmp_path / "p", {"a.tdf.yaml": "\n".join(lines)}), tmp_path / "out")


def test_the_size_of_all_output_is_limited(tmp_path):
    folder = project(tmp_path / "p", doubling(4))
    build(folder, tmp_path / "out")
    size = (tmp_path / "out/a.tdf").stat().st_size
    assert build(folder, tmp_path / "out", limits=Limits(data_bytes=size)).was_current
    with pytest.raises(LimitError):
        build(folder, tmp_path / "out", limits=Limits(data_bytes=size - 1))


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"templates/z.yaml": "t: ["}, ("bad-yaml", "templates/z.yaml", 1)),
        ({"templates/z.yaml": "t:\n  x: 1\n  X: 2"}, ("duplicate-key", "templates/z.yaml", 3)),
        ({"templates/z.yaml": "t: {$extends: nobody}"}, ("unknown-parent", "templates/z.yaml", 1)),
        (
            {"templates/y.yaml": "t: {}", "templates/z.yaml": "T: {}"},
            ("duplicate-template", "templates/z.yaml", 1),
        ),
    ],
)
def test_one_fault_in_a_template_is_one_error_and_makes_its_users_unreadable(tmp_path, files, fault):
    files |= {f"units/{name}.FBI.yaml": unit(name, "$extends: t") for name in "AB"}
    folder = project(tmp_path / "p", files | {"download/d.tdf.yaml": "E: {UNITMENU: A, UNITNAME: B}"})
    assert places(refusal(folder)) == [fault]
    with open_mod(folder) as mod:
        assert places(mod.unreadable("units/A.FBI").faults) == [fault]
