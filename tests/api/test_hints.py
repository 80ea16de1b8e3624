import re

import pytest

from api.harness import MOD, UNIT, zipped
from tdfkit import Diagnostic
from tdfkit_api.hints import for_web


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        ("Give that game as the base (--base).", "Give that game as the base."),
        (
            "End it. If it is a Spring file, pass --dialect spring.",
            "End it. If it is a Spring file, pass dialect=spring.",
        ),
        ("As in --encoding windows-1252.", "As in encoding=windows-1252."),
        ("--lenient packs it anyway.", "lenient=true packs it anyway."),
        ("Rename it. To renew it, add --editor-only. Or not.", "Rename it. Or not."),
        ("Copy the file. Or list it under 'exclude' in tdfkit.yaml.", "Copy the file."),
        ("Copy it, or list it under 'exclude' in tdfkit.yaml.", "Copy it."),
        ("Name its game with --base.", "Name its game with the base option."),
        ("Pass --kind weapon. 'tdfkit lint' lists them.", "Pass kind=weapon. /v1/lint lists them."),
        ("With curl, send it by --data-binary.", "With curl, send it by --data-binary."),
        ("did you mean '--base. x'?", "did you mean '--base. x'?"),
    ],
)
def test_a_hint_is_reworded_or_dropped(hint, expected):
    (found,) = for_web([Diagnostic("code", "error", "'--dialect' is odd (--dialect)", "a.tdf", hint=hint)])
    assert (found.message, found.hint) == ("'--dialect' is odd", expected)


@pytest.mark.parametrize("target", ["lint", "lint?format=text", "lint?format=sarif", "catalog", "build"])
def test_no_result_speaks_of_the_command_line(service, target):
    orphan = {"tdfkit.yaml": b"", "units/A.FBI.yaml": b"UNITINFO:\n  $extends: ARMPW\n"}
    broken = {
        "units/ARMOTTER.FBI": UNIT,
        "units/B.FBI": b"[UNITINFO]{a=1\nb=2;",
        "units/C.FBI": b"[UNITINFO]\n{\nUnitName=C\nName=C;\n}",
    }
    for members in (orphan, broken):
        text = service.post(f"/v1/{target}", zipped(members)).text
        assert not re.search("--[a-z]", text)
        assert "in tdfkit.yaml" not in text


@pytest.mark.parametrize("form", ["json", "text", "markdown"])
def test_nor_does_a_diff(service, form):
    broken = MOD | {"units/ARMOTTER.FBI": UNIT.replace(b"=OTTER_GUN", b"=NONE"), "units/B.FBI": b"[A]{"}
    for old, new in ((MOD, broken), (broken, MOD)):
        text = service.post(f"/v1/diff?format={form}", files={"old": zipped(old), "new": zipped(new)}).text
        assert "--base" not in text
        assert "--dialect" not in text
