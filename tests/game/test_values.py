import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdfkit.fields.table import field_table
from tdfkit.game.values import overflows, stored_value, typed_value

FIELDS = [field for dialect in ("ta", "kingdoms", "spring") for field in field_table(dialect).fields]


def field(name):
    dialect, kind, key = name.split()
    return field_table(dialect).field(kind, key)


@pytest.mark.parametrize(
    ("name", "text", "stored", "typed"),
    [
        ("ta unit maxdamage", "12abc", 12, 12),
        ("ta unit maxdamage", "4294967297", 1, 1),
        ("ta unit buildcostmetal", "56.8", 56, 56),
        ("ta unit turnrate", "70000", 4464, 4464),
        ("ta unit waterline", "300", 44, 44),
        ("ta unit selfdestructcountdown", "9", 1, 1),
        ("ta unit maxvelocity", "1.2", 78643, 1.2),
        ("ta unit maxvelocity", "-0.00001", 0, 0),
        ("ta unit energymake", "1.5d2", 150, 150),
        ("ta unit canmove", "2", 0, False),
        ("ta unit canmove", "-1", 1, True),
        ("ta unit canmove", "true", 0, False),
        ("ta map lavaworld", "2", 2, True),
        ("ta weapon reloadtime", "0.43", 12, 0.4),
        ("ta weapon reloadtime", "4.1", 122, 4.0667),
        ("ta weapon range", "", 0, 0),
        ("ta feature description", "x" * 30, "x" * 19, "x" * 19),
        ("ta unit energymake", "1e999", "1e999", None),
        ("spring unit canmove", "True", 1, True),
        ("spring unit canmove", "2", 1, True),
        ("spring unit maxdamage", "12abc", 0, 0),
        ("kingdoms unit buildcost", "0325", "0325", 325),
    ],
)
def test_stored_and_typed(name, text, stored, typed):
    assert stored_value(field(name), text) == stored
    assert repr(typed_value(field(name), text)) == repr(typed)


@pytest.mark.parametrize(
    ("name", "old", "new", "same"),
    [
        ("ta unit energymake", ".5", "0.50", True),
        ("ta weapon reloadtime", "0.40", "0.43", True),
        ("ta weapon reloadtime", "0.43", "0.44", False),
        ("ta unit category", "ARM  tank", "TANK arm ARM", True),
        ("ta unit nochasecategory", "VTOL SHIP", "SHIP VTOL", False),
        ("ta unit weapon1", "gun", "GUN", True),
        ("ta unit side", "arm", "ARM", False),
        ("ta unit yardmap", "oo oo", "oooo", True),
        ("ta unit yardmap", "oo", "OO", False),
        ("spring weapon reloadtime", "0.40", "0.43", False),
        ("spring weapon dropped", "0", "0.0", False),  # the engine's Lua takes 0.0 as true
        ("kingdoms unit healtime", ".5", "0.5", False),  # its loader is not traced
    ],
)
def test_which_texts_are_the_same_to_the_engine(name, old, new, same):
    assert (stored_value(field(name), old) == stored_value(field(name), new)) is same


@pytest.mark.parametrize(
    ("name", "fits", "too_much"),
    [
        ("ta unit turnrate", "65535", "65536"),
        ("ta unit maxdamage", "1e30", "4294967297"),
        ("ta weapon reloadtime", "1092", "1093"),
        ("ta unit name", "n" * 31, "n" * 32),
    ],
)
def test_overflow(name, fits, too_much):
    assert not overflows(field(name), fits)
    assert overflows(field(name), too_much)


@given(st.sampled_from(FIELDS), st.text("0123456789.-+eEdx ", max_size=12) | st.floats().map(str) | st.text())
def test_any_text_gives_a_value_that_json_holds(field, text):
    value = typed_value(field, text)
    assert json.loads(json.dumps(value, allow_nan=False)) == value


@given(
    st.sampled_from([f for f in FIELDS if f.type == "int" and f.parse == "prefix"]),
    st.integers(-70000, 70000),
)
def test_an_integer_overflows_exactly_when_the_engine_keeps_another(field, number):
    assert overflows(field, str(number)) is (typed_value(field, str(number)) != number)
