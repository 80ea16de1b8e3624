import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_commands_run_and_the_report_is_the_real_one(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    outputs = {}
    for line in re.findall(r"(?m)^tdfkit ([a-z]+ examples/.*)$", README):
        command = [sys.executable, "-m", "tdfkit_cli", *shlex.split(line)]
        outputs[line] = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    _, report, _, _, table, _, notes = outputs.values()
    assert f"```text\n{report}```" in README
    assert table.splitlines()[1].startswith("ARMHERON")
    assert "metal cost 150 → 165" in notes


def test_links_lead_to_files():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
