import os
import subprocess
import sys
from pathlib import Path

import pytest

from tdfkit_cli import commands
from tdfkit_cli.group import COMMANDS

TDFKIT = [sys.executable, "-m", "tdfkit_cli"]


def test_every_command_is_listed():
    modules = {path.stem for path in Path(commands.__file__).parent.glob("[!_]*.py")}
    assert {target.partition(":")[0].rpartition(".")[2] for target in COMMANDS.values()} == modules


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("tdfkit ca", "plain,catalog"),
        ("tdfkit diff a b --format no", "plain,notes"),
        ("tdfkit lint ex", "file,ex"),
    ],
)
def test_bash_is_offered_commands_choices_and_paths(line, offered):
    asked = {"_TDFKIT_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert subprocess.check_output(TDFKIT, env=os.environ | asked, text=True).split() == [offered]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_each_shell_gets_a_script(shell):
    assert f"{shell}_complete" in subprocess.check_output([*TDFKIT, "completion", shell], text=True)
