import pytest


def unit(name="OTTER", body="MaxDamage=100;"):
    return f"[UNITINFO]{{UnitName={name};{body}}}"


def weapon(name, slot, damage=10):
    return f"[{name}]{{ID={slot};[DAMAGE]{{default={damage};}}}}\n"


ARMED = {
    "units/otter.fbi": unit(body="Weapon1=GUN;Corpse=wreck;MovementClass=TANK;"),
    "weapons/a.tdf": weapon("GUN", 1),
}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("MaxDamage=100;", "maxdamage = 100 ; // the same\n", []),
        ("MaxDamage=100;", "MaxDamage=120;", [("MaxDamage", "100", "120", "gameplay")]),
        ("BrakeRate=.5;", "BrakeRate=0.5;", [("BrakeRate", ".5", "0.5", "none")]),
        ("Patched=.5;", "Patched=0.5;", [("Patched", ".5", "0.5", "gameplay")]),
        ("", "WorkerTime=0;", [("WorkerTime", None, "0", "none")]),
        ("DamageModifier=0;", "", [("DamageModifier", "0", None, "gameplay")]),
        ("Category=A B;", "Category=b  A;", [("Category", "A B", "b  A", "none")]),
        ("Depth=0;depth=80;", "Depth=5;depth=80;", [("Depth", "0", "5", "none")]),
        ("Depth=0;depth=80;", "depth=80;Depth=0;", [("Depth", "80", "0", "gameplay")]),
        ("Depth=0;", "Depth=0;depth=80;", [("depth", "0", "80", "gameplay")]),
        ("Depth=0;", "Depth=0;depth=0;", [("Depth", None, "0", "none")]),
        ("[Start 2]{2nd.gun=a;}", "[start 2]{2nd.gun=b;}", [("start 2.2nd.gun", "a", "b", "gameplay")]),
        ("", "[Scout]{}", [("Scout", None, "{}", "gameplay")]),
    ],
)
def test_values(compare, values, old, new, expected):
    report = compare({"units/otter.fbi": unit(body=old)}, {"units/otter.fbi": unit(body=new)})
    assert values(report) == [("OTTER", *value) for value in expected]
    assert report.formatting_only == ([] if expected else ["units/otter.fbi"])


@pytest.mark.parametrize(("new", "effect"), [("0.43", "none"), ("0.44", "gameplay")])
def test_reload_time_counts_in_ticks(compare, new, effect):
    old = ARMED | {"weapons/a.tdf": "[GUN]{ID=1;reloadtime=0.40;}"}
    (gun,) = compare(old, {"weapons/a.tdf": f"[GUN]{{ID=1;reloadtime={new};}}"}).changes
    assert (gun.effect, gun.affects) == (effect, () if effect == "none" else ("OTTER",))


def test_word_lists_show_what_came_and_went(compare):
    report = compare({"units/o.fbi": unit(body="Category=A B;")}, {"units/o.fbi": unit(body="Category=b C;")})
    (field,) = report.changes[0].fields
    assert (field.added, field.removed) == (("C",), ("A",))


def test_only_the_first_damage_section_is_read(compare, values):
    text = "[GUN]{ID=1;[DAMAGE]{default=%d;}[damage]{default=%d;}}"
    old = ARMED | {"weapons/a.tdf": text % (1, 2)}
    assert values(compare(old, {"weapons/a.tdf": text % (1, 3)})) == [
        ("GUN", "damage~2.default", "2", "3", "none")
    ]
    assert values(compare(old, {"weapons/a.tdf": text % (2, 1)})) == [
        ("GUN", "DAMAGE.default", "1", "2", "gameplay")
    ]


def test_a_split_file_is_no_change(compare):
    old = ARMED | {"weapons/a.tdf": weapon("GUN", 1) + weapon("BOMB", 2)}
    edits = {"weapons/a.tdf": None, "weapons/b.tdf": weapon("BOMB", 2), "weapons/c.tdf": weapon("GUN", 1)}
    assert not compare(old, edits).has_differences


def test_a_later_id_replaces_a_weapon_whose_file_did_not_change(compare):
    bomb, gun = compare(ARMED, {"weapons/z.tdf": weapon("BOMB", 1)}).changes
    assert (bomb.id, bomb.status, gun.id, gun.effect, gun.affects) == (
        "BOMB",
        "added",
        "GUN",
        "gameplay",
        ("OTTER",),
    )
    assert "BOMB in weapons/z.tdf" in gun.notes[0]


def test_an_edit_to_a_replaced_weapon_has_no_effect(compare, values):
    old = ARMED | {"weapons/z.tdf": weapon("GUN", 1, 20)}
    report = compare(old, {"weapons/a.tdf": weapon("GUN", 1, 11)})
    assert values(report) == [("GUN~2", "DAMAGE.default", "10", "11", "none")]


def test_a_rename_of_a_file_can_change_what_is_picked(compare, values):
    old = ARMED | {"weapons/m.tdf": weapon("GUN", 1, 20)}
    report = compare(old, {"weapons/a.tdf": None, "weapons/z.tdf": old["weapons/a.tdf"]})
    assert values(report) == [("GUN", "DAMAGE.default", "20", "10", "gameplay")]


def test_a_replaced_weapon_can_leave_its_damage_behind(compare):
    first, second = ("[A]{ID=1;[DAMAGE]{otter=%d;}}" % damage for damage in (5, 9))  # noqa: UP031
    old = ARMED | {"weapons/0.tdf": first, "weapons/1.tdf": second.replace("[A]", "[B]")}
    report = compare(old, {"weapons/0.tdf": old["weapons/1.tdf"], "weapons/1.tdf": old["weapons/0.tdf"]})
    (gun,) = report.changes
    assert (gun.id, gun.figures[0][:3], gun.affects) == ("GUN", ("damage against otter", 9, 5), ("OTTER",))


def test_reordered_sounds_change_a_unit_that_goes_by_position(compare):
    old = {
        "units/otter.fbi": unit(body="SoundCategory=typo;"),
        "gamedata/sound.tdf": "[A]{ok1=a;}[B]{ok1=b;}",
    }
    (change,) = compare(old, {"gamedata/sound.tdf": "[B]{ok1=b;}[A]{ok1=a;}"}).changes
    assert (change.id, change.notes) == ("OTTER", ("its sound category is now B, where it was A",))


def test_wrecks_and_movement_classes_name_their_units(compare):
    old = ARMED | {
        "features/c/a.tdf": "[wreck]{featuredead=heap;}[heap]{metal=5;}",
        "gamedata/moveinfo.tdf": "[CLASS0]{Name=TANK;MaxSlope=10;}",
    }
    edits = {
        path: text.replace("5", "6").replace("10", "12") for path, text in old.items() if path[0] in "fg"
    }
    assert [(c.id, c.affects) for c in compare(old, edits).changes] == [
        ("heap", ("OTTER",)),
        ("TANK", ("OTTER",)),
    ]


def test_a_key_that_the_movement_class_overrides(compare):
    old = {
        "units/o.fbi": unit(body="MovementClass=T;MaxSlope=5;"),
        "gamedata/moveinfo.tdf": "[CLASS0]{Name=T;}",
    }
    kept = compare(old, {"units/o.fbi": unit(body="MovementClass=T;MaxSlope=6;")})
    dropped = compare(old, {"units/o.fbi": unit(body="MaxSlope=6;")})
    assert (kept.changes[0].effect, dropped.changes[0].fields[0].effect) == ("none", "gameplay")


def test_a_renamed_unit(compare, values):
    body = "Name=Otter;MaxDamage=1;BuildTime=2;Side=ARM;TurnRate=4;"
    report = compare(
        {"units/otter.fbi": unit(body=body)}, {"units/otter.fbi": None, "units/mink.fbi": unit("MINK", body)}
    )
    assert (report.changes[0].renamed_from, values(report)) == (
        "OTTER",
        [("MINK", "UnitName", "OTTER", "MINK", "gameplay")],
    )


def test_unlike_units_are_not_a_rename(compare):
    report = compare({"units/a.fbi": unit("A1")}, {"units/a.fbi": unit("B1", "MaxDamage=7;")})
    assert [(change.id, change.status) for change in report.changes] == [("A1", "removed"), ("B1", "added")]


FACTORY = {"units/lab.fbi": unit("LAB", "Builder=1;"), "units/a.fbi": unit("A"), "units/b.fbi": unit("B")}


def menus(report):
    return [(change.id, change.added, change.removed) for change in report.changes if change.kind == "menu"]


def test_menus(compare):
    side = "[CANBUILD]{[LAB]{%s}}"
    old = FACTORY | {"gamedata/sidedata.tdf": side % "canbuild1=A;"}
    assert menus(compare(old, {"gamedata/sidedata.tdf": side % "canbuild1=b;canbuild2=A;"})) == [
        ("LAB", ("B",), ())
    ]
    assert menus(compare(old, {"gamedata/sidedata.tdf": side % "canbuild2=A;"})) == [("LAB", (), ("A",))]
    assert menus(compare(old, {"units/lab.fbi": unit("LAB", "Builder=0;")})) == [("LAB", (), ("A",))]
    assert menus(compare(old, {"download/b.tdf": "[M]{UNITMENU=LAB;UNITNAME=B;}"})) == [("LAB", ("B",), ())]


def test_a_reorder_can_push_an_entry_past_the_fifth_section(compare):
    a, b = (f"[M]{{UNITMENU=LAB;UNITNAME={name};}}" for name in "AB")
    report = compare(FACTORY | {"download/d.tdf": a * 5 + b}, {"download/d.tdf": b + a * 5})
    assert (menus(report), report.formatting_only) == ([("LAB", ("B",), ())], [])


def ota(*items, schema="Schema 0"):
    placed = "".join(
        f"[unit{n}]{{Unitname={u};XPos={x};ZPos=9;Player={p};}}" for n, (u, x, p) in enumerate(items)
    )
    return {"maps/bay.ota": f"[GlobalHeader]{{[{schema}]{{Type=Easy;[units]{{{placed}}}}}}}"}


def test_map_items_go_by_what_and_where(compare, values):
    old = ota(("A", 1, 1), ("A", 2, 1), ("B", 3, 1), ("C", 4, 1))
    assert not compare(old, ota(("C", 4, 1), ("B", 3, 1), ("A", 2, 1), ("A", 1, 1))).changes
    assert [value[1:4] for value in values(compare(old, ota(("A", 2, 2), ("C", 5, 1), ("A", 1, 1))))] == [
        ("Schema 0.units.A at 2, 9.Player", "1", "2"),
        ("Schema 0.units.C at 4, 9.XPos", "4", "5"),
        ("Schema 0.units.B at 3, 9", "Unitname=B; XPos=3; ZPos=9; Player=1;", None),
    ]


def test_an_unread_schema_has_no_effect(compare):
    assert (
        compare(ota(("A", 1, 1), schema="Schema 1"), ota(("A", 1, 2), schema="Schema 1")).changes[0].effect
        == "none"
    )


def test_a_large_map_with_one_item_inserted(compare):
    items = [("A", x, 1) for x in range(10_000)]
    assert len(compare(ota(*items), ota(("B", 0, 1), *items)).changes[0].fields) == 1


def test_an_overlay_is_compared_with_its_base(compare, values, write):
    old = {"weapons/other.tdf": weapon("BOMB", 2)}
    report = compare(old, {"weapons/a.tdf": weapon("GUN", 1, 12)}, base=write(ARMED))
    assert values(report) == [("GUN", "DAMAGE.default", "10", "12", "gameplay")]
    assert report.changes[0].affects == ("OTTER",)
