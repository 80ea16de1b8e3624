import base64
import io
import json
import random
import struct
import subprocess
import sys

import pytest
from PIL import Image

from tdfkit import catalog

GREEN, MARKER = (0, 128, 0), (255, 209, 102)


def encoded(size, form="PCX"):
    stream = io.BytesIO()
    Image.new("RGB", size, GREEN).save(stream, form)
    return stream.getvalue()


def decoded(url):
    assert url.startswith("data:image/png;base64,")
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")


def terrain(width=128, depth=64):
    rows = [b"\x02" * 252] * 126 + [b"\x64" * 252] * 126
    return struct.pack("<18I", 0x2000, width, depth, *[0] * 7, 64, *[0] * 5, 252, 252) + b"".join(rows)


def schema(number, *starts):
    specials = "".join(
        f"[s]{{specialwhat=StartPos{n};XPos={x};ZPos={z};}}" for n, (x, z) in enumerate(starts, 1)
    )
    return f"[Schema {number}]{{Type=Network 1;[specials]{{{specials}}}}}"


def test_each_layout_of_a_map_has_its_starts_on_the_minimap(write_mod):
    ota = f"[GlobalHeader]{{{schema(0, (512, 512), (1536, 512))}{schema(1, (1024, 256), (0, 0), (9999, 0))}}}"
    [found] = catalog(write_mod({"maps/a.ota": ota, "maps/A.TNT": terrain()}), pictures=True)["maps"]
    two, three = (decoded(layout["picture"]) for layout in found["schemas"])
    assert (found["size"], found["is_mission"], two.size) == ("4 x 2", False, (504, 252))
    assert [two.getpixel(point) for point in ((126 - 7, 126), (252 - 7, 63), (500, 250))] == [
        MARKER,
        GREEN,
        GREEN,
    ]
    assert [three.getpixel(point) for point in ((126 - 7, 126), (252 - 7, 63))] == [GREEN, MARKER]
    assert found["picture"] == found["schemas"][1]["picture"]


def test_the_command_writes_files_under_safe_names(write_mod, tmp_path):
    names = {"a": "CON", "b": "Öl<x>", "c": "Öl>x<"}
    files = {f"units/{file}.fbi": f"[UNITINFO]{{UnitName={name};}}" for file, name in names.items()}
    mod = write_mod(files | {f"unitpics/{name}.pcx": encoded((96, 96)) for name in names.values()})
    command = [sys.executable, "-m", "tdfkit_cli", "catalog", mod, "--pictures", tmp_path / "out"]
    for _ in range(2):  # the second run replaces the first one's
        units = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["units"]
    assert sorted(unit["picture"] for unit in units) == sorted(
        file.name for file in (tmp_path / "out").iterdir()
    )
    assert [Image.open(tmp_path / "out" / unit["picture"]).size for unit in units] == [(96, 96)] * 3
    assert all(unit["picture"].isascii() and "<" not in unit["picture"] for unit in units)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (encoded((96, 96))[:200], "truncated"), (encoded((4097, 1), "PNG"), "limit is 4096")],
    ids=["empty", "cut", "huge"],
)
def test_a_bad_picture_is_a_warning(write_mod, units, data, cause):
    files = units(A="", B="") | {"unitpics/a.pcx": data, "unitpics/b.pcx": encoded((4096, 8))}
    result = catalog(write_mod(files), pictures=True)
    [fault] = [found for found in result["diagnostics"] if found["code"] == "bad-picture"]
    assert (fault["severity"], fault["file"], cause in fault["message"]) == (
        "warning",
        "unitpics/a.pcx",
        True,
    )
    assert result["units"][0]["picture"] is None
    assert decoded(result["units"][1]["picture"]).width == 256


def test_damaged_headers_give_a_picture_or_a_warning(write_mod, units):
    chance, files = random.Random(1), {}
    for number in range(30):
        for path, good in ((f"maps/{number}.tnt", terrain()), (f"unitpics/u{number}.pcx", encoded((9, 9)))):
            data = bytearray(good)
            for _ in range(3):
                data[chance.randrange(72)] = chance.randrange(256)
            files[path] = bytes(data)
        files |= units(**{f"u{number}": ""}) | {f"maps/{number}.ota": "[GlobalHeader]{}"}
    result = catalog(write_mod(files), pictures=True)
    warned = sum(found["code"] == "bad-picture" for found in result["diagnostics"])
    assert 0 < warned == sum(entry["picture"] is None for entry in result["units"] + result["maps"]) < 60


@pytest.mark.parametrize(
    ("source", "kind", "size"),
    [
        ("games/addons/ArmBani.ufo", "units", (96, 96)),
        ("games/addons/ArmSLab.zip", "units", (96, 96)),
        ("games/addons/deployablebridgev6.ufo", "units", (96, 96)),
        ("archives/Beta Tropics (Coasts).ufo", "maps", (504, 224)),
        ("archives/blank_v1.sd7", "maps", (504, 504)),
    ],
)
def test_real_uploads_come_back_with_their_pictures(corpus, source, kind, size):
    assert {decoded(entry["picture"]).size for entry in catalog(corpus / source, pictures=True)[kind]} == {
        size
    }
