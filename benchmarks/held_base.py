"""Checking a one-unit upload against a base game that the server holds, beside checking it with no base."""

import os
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import tdfkit

from .http_rate import running_service
from .timing import best_times, milliseconds, print_table


def run(scratch: Path) -> None:
    games = Path(os.environ["TDFKIT_CORPUS"], "games")
    archive = games / "addons/ArmBani.ufo"
    tdfkit.unpack(archive, scratch / "bani")
    uploads = {"An add-on's archive": archive, "Its unit file alone": scratch / "bani/units/ARMBANI.fbi"}
    with running_service(TDFKIT_BASES=f"ta={games / 'ta/retail'}") as url:

        def lint(upload: Path, base: str) -> None:
            target = f"{url}/v1/lint?name={upload.name}&base={base}"
            build_opener(ProxyHandler({})).open(target, upload.read_bytes(), timeout=120).read()

        rows = []
        for title, upload in uploads.items():
            held, alone = best_times(partial(lint, upload, "ta"), partial(lint, upload, ""), rounds=25)
            rows.append([title, milliseconds(held), milliseconds(alone), f"{held / alone:.1f}x", "3x"])
    print_table(
        "Lint over HTTP with a held game",
        ["Upload", "Retail held, ms", "No base, ms", "Result", "Goal"],
        rows,
    )
