import re

import pytest

from tdfkit.fields.table import NUMERIC_TYPES, field_table, is_flag, list_separator

DIALECTS = ("ta", "kingdoms", "spring")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_rows_are_well_formed(dialect):
    table = field_table(dialect)
    assert len({(field.kind, field.key.lower()) for field in table.fields}) == len(table.fields) > 200
    for field in table.fields:
        assert field.target or field.type in {*NUMERIC_TYPES, "string", "name", "set", "list", "yardmap"}
        assert re.fullmatch(r"|[ui](8|16|32)|f32|f64|(bits|chars):\d+", field.width), field
        assert field.type not in NUMERIC_TYPES or field.parse in ("prefix", "whole", "unknown")
        assert field.read in ("yes", "no", "inert")
        assert field.label


@pytest.mark.parametrize("dialect", DIALECTS)
def test_derived_defaults_lead_to_a_known_key_without_a_loop(dialect):
    table = field_table(dialect)
    for field in table.fields:
        chain = [field]
        while (chain[-1].default or "").startswith("="):
            section, _, key = chain[-1].default[1:].lower().partition("*")[0].rpartition(".")
            source = table.field(field.kind, key, section)
            assert source is not None, field
            assert source not in chain
            chain.append(source)


def test_look_up_by_key_number_and_wildcard():
    ta, spring = field_table("ta"), field_table("spring")
    assert ta.field("unit", "maxdamage").label == "hit points"
    assert ta.field("weapon", "default", "damage").width == "u16"
    assert ta.field("weapon", "armcom", "damage").label_for("armcom") == "damage against armcom"
    assert ta.field("side", "x1", "logo").type == "int"
    assert ta.field("sound", "select2text").group == "caption"
    assert spring.field("unit", "weapon12").label_for("weapon12") == "weapon 12"
    assert ta.field("unit", "maxdamge") is None
    assert ta.field("unit", "maxdamage", "other") is None
    assert field_table("trainz").field("asset", "kuid") is None


def test_a_disputed_key_is_never_without_effect():
    ta = field_table("ta")
    assert ta.field("unit", "unitnumber").has_no_effect
    for kind, key in [("unit", "designation"), ("feature", "burnmin"), ("weapon", "nottoair")]:
        assert not ta.field(kind, key).has_no_effect


def test_flags_and_list_separators():
    assert is_flag("ta", "canmove")
    assert is_flag("ta", "lavaworld")
    assert not is_flag("ta", "name")
    assert not is_flag("spring", "canmove")  # Spring reads the word `true` itself
    assert not is_flag("trainz", "builder")
    assert list_separator("ta", "category") == " "
    assert list_separator("ta", "numplayers") == ", "
    assert list_separator("trainz", "category-era") == ";"
