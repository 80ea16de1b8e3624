import io
import shutil
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from authoring.helpers import places, refusal, snapshot, write
from tdfkit import Upload, UsageError, pack
from tdfkit.operations.build import build
from tdfkit.operations.convert_files import convert_folder
from tdfkit.operations.importing import import_mod
from tdfkit.operations.opening import open_mod
from tdfkit.output.archives import write_archive

AWKWARD = {
    "units/A.FBI": b"// note\r\n[UNITINFO]\r\n\t{\r\n\tUnitName = A ;\r\n\tMaxDamage=10;\r\n\t$extends=x;\r\n\t}",
    "units/A.FBI.yaml": b"not: [compiled",
    "units/.hidden.fbi": b"[x]{}",
    "weapons/broken.tdf": b"[W]{a=1;",
    "weapons/noid.tdf": b"[X]{range=1;}",
    "guis/binary.gui": bytes(range(256)),
    "download/empty.tdf": b"",
    "templates/t.yaml": b"- 1",
    "templates/t.tdf": b"[a]{}",
    "templates/note [1].txt": b"x",
    "build/b.tdf": b"[b]{}",
    "notes.yaml": b"{",
    "x.verbatim": b"v",
    "README.md": b"mine",
    "extra.zip": b"not opened",
    "tdfkit.yaml": b"lint: {unknown-key: off}\n",
    ".tdfkit/outputs.json": b"junk",
    ".vscode/settings.json": b"{}",
    ".gitignore": b"*.bak",
}


@pytest.mark.parametrize(
    "name",
    ["ta/retail", "ta/mayhem", "ta/redux", "spring/xta", "spring/rota", "spring/kernel-panic", "trainz"],
)
def test_real_mods_come_back_identical(corpus, tmp_path, name):
    assert import_mod(corpus / name, tmp_path / "project").converted
    build(tmp_path / "project", tmp_path / "out")
    assert snapshot(tmp_path / "out") == snapshot(corpus / name)


@pytest.mark.parametrize("folder", ["", "wrapped/mod/"])
def test_awkward_files_come_back_identical(tmp_path, folder):
    mod = write(tmp_path / "mod", {folder + path: data for path, data in AWKWARD.items()})
    import_mod(mod, tmp_path / "project")
    assert (tmp_path / "project" / folder / "README.md").read_bytes() == b"mine"
    build(tmp_path / "project", tmp_path / "out")
    assert snapshot(tmp_path / "out") == snapshot(mod)
    with open_mod(tmp_path / "project") as opened:
        assert opened.config.lint == {"unknown-key": "off"}


@settings(max_examples=25)
@given(st.binary(max_size=60), st.sampled_from(["ta", "spring", "trainz"]))
def test_any_bytes_come_back(tmp_path_factory, data, dialect):
    top = tmp_path_factory.mktemp("any")
    mod = write(top / "mod", {"units/a.fbi": data, "config.txt": data})
    import_mod(mod, top / "project", dialect=dialect)
    build(top / "project", top / "out")
    assert snapshot(top / "out") == snapshot(mod)


def test_zip_to_zip_through_uploads(tmp_path):
    archive = shutil.make_archive(tmp_path / "mod", "zip", write(tmp_path / "mod", AWKWARD))
    with open(archive, "rb") as file:
        import_mod(Upload("mod.zip", file), tmp_path / "project.zip")
    build(Upload("", io.BytesIO((tmp_path / "project.zip").read_bytes())), tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as built:
        assert {name: built.read(name) for name in built.namelist()} == AWKWARD


def test_an_archive_begins_at_the_mods_root(tmp_path):
    import_mod(write(tmp_path / "mod", {"rev/units/A.FBI": "[UNITINFO]{}", "x.txt": ""}), tmp_path / "p")
    assert build(tmp_path / "p", tmp_path / "a.ufo").paths == ["units/A.FBI"]


def test_one_edit_changes_one_line_and_only_new_errors_stop_a_build(tmp_path):
    folder = tmp_path / "project"
    import_mod(write(tmp_path / "mod", AWKWARD), folder)
    source = folder / "units/A.FBI.yaml"
    source.write_text(source.read_text().replace("MaxDamage: 10", "MaxDamage: 11"))
    weapons = folder / "weapons/noid.tdf.yaml"
    weapons.write_text("# moved down\n" + weapons.read_text())
    assert "no-weapon-id" in [found.code for found in build(folder, tmp_path / "out").diagnostics]
    assert (tmp_path / "out/units/A.FBI").read_bytes() == AWKWARD["units/A.FBI"].replace(b"10", b"11")
    weapons.write_text("NEW: {range: 2}\n" + weapons.read_text())
    assert places(refusal(folder)) == [("no-weapon-id", "weapons/noid.tdf.yaml", 1)]
    assert build(folder, tmp_path / "out", lenient=True).written == ["weapons/noid.tdf"]


def test_a_base_named_later_does_not_make_old_faults_new(tmp_path):
    mod = write(tmp_path / "mod", {"weapons/w.tdf": "[W]{ID=1;}", "features/f.tdf": "[f]{featuredead=gone;}"})
    import_mod(mod, tmp_path / "p")
    base = write(tmp_path / "game", {"features/g.tdf": "[g]{}"})
    built = build(tmp_path / "p", tmp_path / "a.ufo", base=base)
    assert "as it was when imported" in next(
        d.message for d in built.diagnostics if d.code == "unknown-feature"
    )


def test_tidy_drops_the_layout_and_says_so(tmp_path):
    done = import_mod(write(tmp_path / "mod", AWKWARD), tmp_path / "p", tidy=True)
    assert any("checksums" in found.message for found in done.diagnostics)
    text = (tmp_path / "p/units/A.FBI.yaml").read_text()
    assert "# note" in text
    assert "$layout" not in text
    build(tmp_path / "p", tmp_path / "out")
    assert b"\tUnitName=A;" in (tmp_path / "out/units/A.FBI").read_bytes()


def test_an_import_replaces_nothing(tmp_path):
    mod, taken = write(tmp_path / "mod", AWKWARD), write(tmp_path / "taken", {"mine.txt": "x"})
    with pytest.raises(UsageError, match="output-exists"):
        import_mod(mod, taken)
    assert snapshot(taken) == {"mine.txt": b"x"}


@pytest.mark.parametrize(("dialect", "version"), [("ta", 2), ("kingdoms", 1), ("kingdoms", 2)])
def test_an_archives_version_is_kept(tmp_path, dialect, version):
    with open(tmp_path / "m.hpi", "wb") as stream:
        write_archive(stream, "m.hpi", [("units/a.fbi", [b"[UNITINFO]{}"])], version)
    import_mod(tmp_path / "m.hpi", tmp_path / "p", dialect=dialect)
    build(tmp_path / "p", tmp_path / "again.hpi")
    assert (tmp_path / "again.hpi").read_bytes() == (tmp_path / "m.hpi").read_bytes()


@pytest.mark.parametrize("name", ["release", "release.zip"])
def test_import_pack_and_convert_see_the_archive_in_a_release(cases, tmp_path, name):
    source = cases / "release-zip" / name
    import_mod(source, tmp_path / "p")
    pack(source, tmp_path / "m.hpi")
    convert_folder(source, tmp_path / "y", to="yaml")
    for each in (source, tmp_path / "p", tmp_path / "m.hpi", tmp_path / "y"):
        with open_mod(each) as mod:
            assert (mod.dialect, mod.files("units")) == ("kingdoms", ["units/otter.fbi"])
    assert "Keys.tdf" in [found.file for found in build(tmp_path / "p", tmp_path / "b.hpi").diagnostics]


def test_the_mods_settings_are_kept(tmp_path):
    settings = "dialect: spring\nlua: false\nmod_options: {hard: '1'}\nlint: {bom: off, ignore: ['old/*']}"
    import_mod(
        write(tmp_path / "m", {"tdfkit.yaml": settings, "units/a.fbi": "[UNITINFO]{}"}), tmp_path / "p"
    )
    with open_mod(tmp_path / "m") as mod, open_mod(tmp_path / "p") as imported:
        for key in ("lua", "mod_options", "lint", "lint_ignore"):
            assert getattr(imported.config, key) == getattr(mod.config, key)
