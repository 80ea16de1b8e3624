import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from compare.conftest import SCHEMA, SCHEMAS
from tdfkit import UsageError
from tdfkit.compare.mods import Comparison
from tdfkit.operations.log import log, render_log

UNIT = "[UNITINFO]{UnitName=%s;Name=Otter;ObjectName=o;Weapon1=GUN;MaxDamage=9;Side=ARM;BuildCostMetal=%d;}"
WEAPONS = "[GUN]{ID=1;[DAMAGE]{default=%d;}}\n[BOMB]{ID=2;[DAMAGE]{default=%d;}}"


class Repository:
    def __init__(self, folder):
        self.folder = folder
        self.git("init", "-b", "main")

    def git(self, *arguments, author="Ann"):
        identity = ["-c", f"user.name={author}", "-c", "user.email=a@example.org"]
        subprocess.run(["git", "-C", self.folder, *identity, *arguments], check=True, capture_output=True)

    def commit(self, subject, files, author="Ann"):
        for path, text in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).unlink() if text is None else (self.folder / path).write_text(text)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", subject, author=author)

    def subjects(self, *arguments, **options):
        return [entry.commit.subject for entry in log(*arguments, repository=self.folder, **options).entries]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    repository = Repository(tmp_path_factory.mktemp("story"))
    repository.commit("empty", {"README.md": "soon"})
    repository.commit(
        "start", {"mod/units/a.fbi": UNIT % ("OTTER", 100), "mod/weapons/w.tdf": WEAPONS % (10, 1)}
    )
    repository.git("tag", "v1")
    repository.commit("dearer", {"mod/units/a.fbi": UNIT % ("OTTER", 120)}, author="Bo <b>")
    for damage in range(2, 8):
        repository.commit("bomb", {"mod/weapons/w.tdf": WEAPONS % (10, damage)})
    repository.commit("rename", {"mod/units/a.fbi": None, "mod/units/b.fbi": UNIT % ("LUTRA", 120)})
    repository.commit("VERSION{2.0}", {})
    repository.git("checkout", "-b", "side")
    repository.commit("<script>gun", {"mod/weapons/w.tdf": WEAPONS % (15, 7)}, author="Cy")
    repository.git("checkout", "main")
    repository.commit("cheaper", {"mod/units/b.fbi": UNIT % ("LUTRA", 90)})
    repository.git("merge", "side", "-m", "merge")
    return repository


@pytest.fixture(scope="module")
def history(story):
    return log(path="mod", units=["lutra"], repository=story.folder)


def test_a_unit_is_followed_across_a_rename_and_into_its_weapons_file(history):
    told = {entry.commit.subject: (entry.commit.author, entry.commit.release) for entry in history.entries}
    assert told == {
        "cheaper": ("Ann", ""),
        "<script>gun": ("Cy", ""),
        "rename": ("Ann", "2.0"),
        "dearer": ("Bo b", "2.0"),
        "start": ("Ann", "v1"),
    }
    series = {(s.id, s.label): [(point.old, point.new) for point in s.points] for s in history.series}
    assert series["LUTRA", "metal cost"] == [(100, 120), (120, 90)]
    assert series["GUN", "damage"] == [(10, 15)]


def test_commits_that_change_only_other_weapons_are_not_loaded(story, monkeypatch):
    runs, run = [], Comparison.run
    monkeypatch.setattr(Comparison, "run", lambda self, findings: runs.append(1) or run(self, findings))
    assert story.subjects("v1..main", path="mod", units=["Otter"], keys=["metal cost"]) == [
        "cheaper",
        "dearer",
    ]
    assert len(runs) < 7  # of 12 commits, 6 change only the bomb


def test_without_a_unit_every_commit_that_changed_the_game_is_listed(story):
    assert sorted(story.subjects()) == ["<script>gun", *["bomb"] * 6, "cheaper", "dearer", "rename", "start"]


def test_releases(story):
    history = log(path="mod", releases=True, keys=["default"], units=["*"], repository=story.folder)
    assert [entry.commit.subject for entry in history.entries] == ["merge"]
    assert story.subjects(path="mod", releases=True) == ["merge", "VERSION{2.0}", "start"]


def test_each_format(history):
    schema = json.loads((SCHEMAS / "log.schema.json").read_text())
    registry = Registry().with_resource("diff.schema.json", Resource.from_contents(SCHEMA))
    Draft202012Validator(schema, registry=registry).validate(json.loads(render_log(history, "json")))
    assert "metal cost 100 -> 120 (+20%)" in render_log(history, "text")
    assert "## `<script>gun`" in render_log(history, "markdown")
    page = render_log(history, "html")
    assert "<script" not in page
    assert "<figcaption>Otter (LUTRA): metal cost</figcaption>" in page
    assert '<path d="M36.0 41.7H220.0V24.0H404.0V50.5"/>' in page


def test_a_merge_has_only_the_changes_of_its_own(tmp_path):
    repository = Repository(tmp_path)
    repository.commit("start", {"units/a.fbi": UNIT % ("A", 1)})
    repository.git("checkout", "-b", "side")
    repository.commit("two", {"units/a.fbi": UNIT % ("A", 2)})
    repository.git("checkout", "main")
    repository.git("merge", "--no-ff", "--no-commit", "side")
    repository.commit("three", {"units/a.fbi": UNIT % ("A", 3)})
    assert repository.subjects(units=["a"]) == ["three", "two", "start"]


def test_a_unit_that_came_and_went(tmp_path):
    repository = Repository(tmp_path)
    repository.commit("start", {"units/a.fbi": "[UNITINFO]{UnitName=A;}"})
    repository.commit("came", {"units/x.fbi": UNIT % ("GHOST", 1)})
    repository.commit("broken", {"units/x.fbi": "[UNITINFO]{UnitName=GHOST;"})
    repository.commit("mended", {"units/x.fbi": UNIT % ("GHOST", 2)})
    repository.commit("went", {"units/x.fbi": None})
    history = log(units=["ghost"], repository=tmp_path)
    told = [(entry.commit.subject, bool(entry.report.unreadable)) for entry in history.entries]
    assert told == [("went", False), ("mended", True), ("broken", True), ("came", False)]
    assert log(units=["gost"], repository=tmp_path).notes == ("No unit matches 'gost'.",)


def test_lua_changes_a_unit_without_naming_it(tmp_path):
    post, script = "gamedata/unitdefs_post.lua", "UnitDefs.a.maxdamage = UnitDefs.b.maxdamage * %d"
    other = "[UNITINFO]{ObjectName=o;MaxDamage=%d;BuildTime=%d;}"
    repository = Repository(tmp_path)
    start = {"modinfo.lua": "return {}", "units/a.fbi": UNIT % ("A", 1), "units/b.fbi": other % (5, 1)}
    repository.commit("start", start | {post: script % 1})
    repository.commit("tried", {post: script % 2})
    repository.commit("undone", {post: script % 1})
    for subject, values in (("idle", (5, 2)), ("through b", (6, 2)), ("idle", (6, 3))):
        repository.commit(subject, {"units/b.fbi": other % values})
    assert repository.subjects(units=["a"]) == ["through b", "undone", "tried", "start"]


def test_a_template_of_a_project(tmp_path):
    repository = Repository(tmp_path)
    start = {
        "tdfkit.yaml": "dialect: ta\n",
        "units/A.FBI.yaml": "UNITINFO:\n  $extends: tank\n  UnitName: A\n",
    }
    for number in (1, 2, 1):
        repository.commit(str(number), start | {"templates/t.yaml": f"tank:\n  MaxDamage: {number}\n"})
    assert repository.subjects(units=["a"], keys=["maxdamage"]) == ["1", "2"]


@pytest.mark.parametrize("options", [{"revisions": "--all"}, {"revisions": "nothing"}, {"path": "elsewhere"}])
def test_bad_arguments(story, options):
    with pytest.raises(UsageError):
        log(repository=story.folder, **options)


def test_the_command(story):
    command = [
        sys.executable,
        "-m",
        "tdfkit_cli",
        "log",
        "v1..",
        "--path",
        ".",
        "--unit",
        "lutra",
        "--key",
        "damage",
    ]
    done = subprocess.run(command, cwd=story.folder / "mod", capture_output=True, text=True, check=True)
    assert "damage 10 -> 15 (+50%)" in done.stdout
    assert done.stdout.endswith("Changes in 1 of 12 commits.\n")
