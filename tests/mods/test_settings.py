import pytest

from mods.samples import ASSET, MOD, UNIT, archive, codes, contents, upload, write
from tdfkit.mods.config import read_config
from tdfkit.mods.detection import detect_bytes, detect_path
from tdfkit.operations.opening import open_mod
from tdfkit.text.errors import InputError, UsageError

SETTINGS = "dialect: Spring\nroot: src\\mod\nfolders:\n  units: Army\nlint:\n  unknown-key: off\n"


@pytest.mark.parametrize(
    ("marker", "data", "dialect"),
    [
        ("ModInfo.lua", b"", "spring"),
        ("modinfo.tdf", b"", "spring"),
        ("canbuild/a/b.tdf", b"", "kingdoms"),
        ("tdfkit.yaml", b"dialect: kingdoms", "kingdoms"),
        ("config.txt", ASSET, None),
    ],
)
def test_markers_count_for_a_mod_and_its_parts(tmp_path, marker, data, dialect):
    write(tmp_path, {"units/deep/a.fbi": UNIT, marker: data})
    for path in (tmp_path, tmp_path / "units", tmp_path / "units/deep/a.fbi"):
        assert detect_path(path) == (dialect or "ta", dialect is None, None)
        assert detect_path(path, dialect="ta") == ("ta", False, None)
        with open_mod(path) as mod:
            assert (mod.dialect, mod.dialect_assumed) == (dialect or "ta", dialect is None)


@pytest.mark.parametrize("path", ["mod/units/a.fbi", "mod", "repo/a.fbi", "repo"])
def test_markers_above_a_mod_or_repository_do_not_count(tmp_path, path):
    write(tmp_path, {"modinfo.lua": b"", "mod/units/a.fbi": UNIT, "repo/a.fbi": UNIT, "repo/.git/HEAD": b""})
    assert detect_path(tmp_path / path).assumed


def test_strays_in_the_home_folder_do_not_count(tmp_path, monkeypatch):
    write(tmp_path, {"modinfo.lua": b"", "tdfkit.yaml": b"dialect: spring", "work/a.fbi": UNIT})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert detect_path(tmp_path / "work/a.fbi").assumed


def test_settings_above_apply_only_within_their_root(tmp_path):
    write(
        tmp_path, {"tdfkit.yaml": b"{dialect: spring, root: a}", "a/units/a.fbi": UNIT, "b/units/a.fbi": UNIT}
    )
    assert [detect_path(tmp_path / name / "units/a.fbi").dialect for name in "ab"] == ["spring", "ta"]


@pytest.mark.parametrize(
    ("name", "data", "dialect"),
    [
        ("a.SMD", b"[MAP]{}", "spring"),
        ("a.smd.yaml", b"", "spring"),
        ("config.txt", b"\xef\xbb\xbf" + ASSET, "trainz"),
        ("", ASSET, "trainz"),
        ("", b"[a]{note=<kuid:1:2>;}", "ta"),
    ],
)
def test_the_dialect_of_bare_bytes(name, data, dialect):
    assert detect_bytes(name, data).dialect == dialect


def test_an_unknown_dialect():
    with pytest.raises(UsageError, match="sprng"):
        detect_bytes("", b"", dialect="sprng")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(tmp_path, encoding):
    text = SETTINGS.replace("\n", "\r\n").encode(encoding)
    with open_mod(write(tmp_path, {"tdfkit.yaml": text, "Src/Mod/army/a.fbi": UNIT})) as mod:
        assert (mod.dialect, mod.root, mod.files("units")) == ("spring", "Src/Mod/", ["army/a.fbi"])
        assert (mod.config.lint, mod.config.lines["lint.unknown-key"]) == ({"unknown-key": "off"}, 6)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (b"\ndialcet: ta", 2, "did you mean 'dialect'?"),
        (b"dialect: sping", 1, "did you mean 'spring'?"),
        (b"folders:\n  unit: a", 2, "did you mean 'units'?"),
        (b"lint:\n  a: warn", 2, "level"),
        (b"encoding: rot13", 1, "unknown encoding"),
        (b"root: ../x", 1, "not a folder inside"),
        (b"root: a\nroot: b", 2, "already set on line 1"),
        (b"dialect:ta", 1, "space after the colon"),
        (b"base: [a]", 1, "one value"),
        (b"lint:\n\ta: off", 2, "not valid YAML"),
        (b"\n# caf\xe9\n", 2, "not UTF-8"),
        (b"[" * 5000, 0, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_settings_are_errors_at_their_line(text, line, words):
    with pytest.raises(InputError) as raised:
        read_config(text)
    (fault,) = raised.value.diagnostics
    assert fault.line == line
    assert words in fault.message + fault.hint


def test_a_mistyped_root_is_not_an_empty_mod(tmp_path):
    with pytest.raises(InputError, match=r"tdfkit\.yaml:1: .*no folder 'rev13'"):
        contents(write(tmp_path, {"tdfkit.yaml": b"root: rev13", "rev31/units/a.fbi": UNIT}))


def test_the_base_is_relative_to_the_settings_and_lends_its_dialect(tmp_path):
    write(tmp_path / "game", {**MOD, "modinfo.lua": b""})
    write(tmp_path / "mod", {"tdfkit.yaml": b"base: ../game", "units/a.fbi": UNIT})
    for source in ("mod", "mod/units/a.fbi"):
        with open_mod(tmp_path / source) as mod:
            assert (mod.dialect, mod.base.files("weapons")) == ("spring", ["weapons/guns.tdf"])
    with open_mod(tmp_path / "mod", base=upload(UNIT, "b.fbi")) as mod:
        assert mod.base.paths == ["b.fbi"]


def test_a_circle_of_bases(tmp_path):
    with pytest.raises(InputError, match="circle"):
        contents(write(tmp_path, {"tdfkit.yaml": b"base: .", **MOD}))


def test_an_archive_cannot_name_a_base(tmp_path):
    packed = archive("ufo", {"tdfkit.yaml": f"base: {write(tmp_path / 'game', MOD)}".encode(), **MOD})
    write(tmp_path, {"install/a.ufo": packed})
    for source in (upload(packed), tmp_path / "install/a.ufo", tmp_path / "install"):
        with open_mod(source) as mod:
            assert (mod.base, codes(mod)) == (None, ["bad-base"])


def test_an_uploads_name_is_not_a_path(tmp_path):
    write(tmp_path, {"modinfo.lua": b"", "units/a.fbi": b"on the server"})
    with open_mod(upload(UNIT, str(tmp_path / "units/a.fbi"))) as mod:
        assert (mod.dialect_assumed, mod.read("a.fbi")) == (True, UNIT)


def test_an_option_wins_over_the_settings(tmp_path):
    text = b"lua: Off\nmod_options:\n  Hard: 1\n  map: a\nhpi_version: 2\nlint:\n  ignore: units\\old\n"
    write(tmp_path, {"tdfkit.yaml": text, **MOD})
    with open_mod(tmp_path) as mod:
        assert (mod.config.lua, mod.config.mod_options) == (False, {"hard": "1", "map": "a"})
        assert (mod.hpi_version, mod.config.lint, mod.config.lint_ignore) == (2, {}, ("units/old",))
    with open_mod(tmp_path, lua=True, mod_options={"HARD": "0"}) as mod:
        assert (mod.config.lua, mod.config.mod_options) == (True, {"hard": "0", "map": "a"})
