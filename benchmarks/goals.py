"""The ratios that tdfkit means to hold, each measured beside its peer."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

import tdfkit

from . import http_rate, inputs
from .timing import Job, best_times, command, milliseconds, print_table, process

Row = tuple[str, str, str, str, str, str]

_PEERS = Path(__file__).parent / "peers"


def run(scratch: Path) -> None:
    heads = ("Work", "Ours, ms", "Against", "Theirs, ms", "Result", "Goal")
    groups = (_conversions(scratch), _acs(), _mods(scratch), _start_up(scratch), _http())
    print_table("Goals", heads, (row for group in groups for row in group))


def _faster(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    verdict = f"{goal:g}x" + ("" if theirs / ours >= goal else ", **missed**")
    return work, milliseconds(ours), peer, milliseconds(theirs), f"{theirs / ours:.3g}x as fast", verdict


def _costs(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    verdict = f"at most {goal:g}x" + ("" if ours / theirs <= goal else ", **missed**")
    return work, milliseconds(ours), peer, milliseconds(theirs), f"{ours / theirs:.2g}x the time", verdict


def _adds(work: str, ours: float, peer: str, theirs: float, goal: float) -> Row:
    verdict = f"at most {goal * 1000:g} ms" + ("" if ours - theirs <= goal else ", **missed**")
    return (
        work,
        milliseconds(ours),
        peer,
        milliseconds(theirs),
        f"{(ours - theirs) * 1000:.0f} ms more",
        verdict,
    )


def _converter(documents: list[bytes], **options: Any) -> Job:
    return lambda: [tdfkit.convert(data, dialect="spring", on_warning=id, **options) for data in documents]


def _parser(texts: list[bytes], dialect: str) -> Job:
    return lambda: [tdfkit.parse(data, dialect).diagnostics for data in texts]


def _yaml_loader(documents: list[bytes]) -> Job:
    return lambda: [len(yaml.load(data, yaml.CSafeLoader)) for data in documents]


def _recoil(paths: list[Path], scratch: Path) -> dict[str, float]:
    folder = scratch / "peers"
    if not folder.exists():
        shutil.copytree(_PEERS, folder)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    listing = json.dumps(list(map(str, paths))).encode()
    return dict(json.loads(subprocess.check_output(["node", folder / "recoil.mjs"], input=listing)))


def _conversions(scratch: Path) -> Iterator[Row]:
    for mod in ("rota", "xta"):
        paths = inputs.data_files(inputs.corpus() / "spring" / mod)
        texts = [path.read_bytes() for path in paths]
        peer = _recoil(paths, scratch)
        (parse,) = best_times(_parser(texts, "spring"), rounds=40)
        jobs = (
            _converter(texts, to="json", plain=True),
            _converter(texts, to="json"),
            _converter(texts, to="yaml"),
        )
        plain, lossless, to_yaml = best_times(*jobs, rounds=15)
        yield _faster(f"Parse {mod}, with diagnostics", parse, "recoil-tdf", peer["parse"], 130)
        yield _faster(f"{mod} to plain JSON", plain, "recoil-tdf, `JSON.stringify`", peer["json"], 40)
        yield _faster(f"{mod} to lossless JSON", lossless, "the same", peer["json"], 20)
        yield _faster(f"{mod} to lossless YAML", to_yaml, "recoil-tdf, js-yaml", peer["yaml"], 20)
        documents = [tdfkit.convert(data, to="yaml", dialect="spring", on_warning=id) for data in texts]
        ours, theirs = best_times(_converter(documents, source="yaml", to="tdf"), _yaml_loader(documents))
        yield _faster(f"{mod} from YAML to TDF", ours, "`CSafeLoader`, reading only", theirs, 4)


def _acs() -> Iterator[Row]:
    tdf = [path.read_bytes() for path in inputs.data_files(inputs.corpus() / "spring/rota")]
    configs = [path.read_bytes() for path in (inputs.corpus() / "trainz").rglob("config.txt")]
    size, config_size = sum(map(len, tdf)), sum(map(len, configs))
    copies = round(size / config_size)
    ours, theirs = best_times(_parser(configs * copies, "trainz"), _parser(tdf, "spring"), rounds=40)
    yield _faster("Parse ACS", ours * size / (config_size * copies), "as many bytes of TDF", theirs, 0.5)


def _mods(scratch: Path) -> Iterator[Row]:
    before, after = (inputs.corpus() / "pairs/spring-weapon-damage" / side for side in ("before", "after"))
    # From outside any repository, where git is faster: it then looks up no attributes.
    git = process("git", "-C", scratch, "diff", "--no-index", before, after, statuses=(1,))
    bare, full, whole, theirs = best_times(
        lambda: tdfkit.diff(before, after, findings=False),
        lambda: tdfkit.diff(before, after),
        command("diff", before, after),
        git,
        rounds=15,
    )
    yield _costs("Diff of spring-weapon-damage, with findings", full, "without them", bare, 2)
    yield _adds("The same as a command", whole, "`git diff --no-index`", theirs, 0.2)

    xta = inputs.corpus() / "spring/xta"

    def convert_folder() -> None:
        with tdfkit.convert_many(xta, to="json", plain=True) as batch:
            list(batch)

    ours, theirs = best_times(lambda: tdfkit.lint(xta), convert_folder)
    yield _costs("Lint of xta", ours, "its plain JSON, in memory", theirs, 3)

    project = scratch / "xta-project"
    tdfkit.import_mod(xta, project)
    sources = list(project.rglob("*.*.yaml"))
    outputs = (scratch / f"xta-built-{number}" for number in range(100))
    ours, theirs = best_times(
        lambda: tdfkit.build(project, next(outputs), cache=False),
        lambda: _yaml_loader([path.read_bytes() for path in sources])(),
        rounds=5,
    )
    yield _faster("Build of the imported xta", ours, "`CSafeLoader`, reading only", theirs, 1)


def _start_up(scratch: Path) -> Iterator[Row]:
    files = inputs.unit()
    (name,) = files
    old, new = (
        inputs.write(scratch / "old", files) / name,
        inputs.write(scratch / "new", inputs.rebalanced(files)) / name,
    )
    document = scratch / "unit.fbi.yaml"
    document.write_bytes(tdfkit.convert(old.read_bytes(), to="yaml"))
    tdfkit.import_mod(scratch / "old", scratch / "unit-project")
    outputs = (scratch / f"unit-output-{number}" for number in range(100))
    jobs = {
        "convert --to json": command("convert", old, "--to", "json"),
        "convert --to yaml": command("convert", old, "--to", "yaml"),
        "convert --to tdf": command("convert", document, "--to", "tdf"),
        "diff": command("diff", old, new),
        "lint": command("lint", old),
        "catalog": command("catalog", old),
        "import": lambda: command("import", scratch / "old", "-o", next(outputs))(),
        "build": lambda: command("build", scratch / "unit-project", "--no-cache", "-o", next(outputs))(),
    }
    bare, *times = best_times(process(sys.executable, "-c", "pass"), *jobs.values(), rounds=15)
    for work, ours in zip(jobs, times, strict=True):
        yield _adds(f"`{work}` on one unit", ours, "`python -c pass`", bare, 0.1)


def _http() -> Iterator[Row]:
    ours, echo = http_rate.measure()
    yield _faster("One unit to JSON over HTTP", 1 / ours, "a Flask echo", 1 / echo, 0.7)
