"""Small mods, and archives of them in each format."""

import io
import tarfile
import zipfile

import py7zr

from tdfkit.operations.opening import open_mod
from tdfkit.output.archives import write_archive
from tdfkit.storage.upload import Upload

UNIT = b"[UNITINFO]\r\n{\r\nUnitName=OTTER;\r\n}\r\n"
WEAPON = b"[OTTER_GUN]{ID=9;[DAMAGE]{default=5;}}"
FEATURE = b"[otter_dead]{blocking=1;}"
ASSET = b'kuid <kuid:1:2>\r\nusername "Shed"\r\n'
MOD = {
    "units/OTTER.fbi": UNIT,
    "weapons/guns.tdf": WEAPON,
    "art/otter.3do": bytes(range(256)) * 600,
    "empty": b"",
}


class Counted(io.BytesIO):
    """Counts the bytes that are read."""

    total = 0

    def read(self, length=-1):
        data = super().read(length)
        self.total += len(data)
        return data


def write(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def archive(suffix, files):
    stream = io.BytesIO()
    if suffix == "zip":
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as packed:
            for path, data in files.items():
                packed.writestr(path, data)
    elif suffix == "7z":
        with py7zr.SevenZipFile(stream, "w") as packed:
            for path, data in files.items():
                packed.writestr(data, path)
    elif suffix.startswith("tar"):
        with tarfile.open(fileobj=stream, mode=f"w:{suffix[4:]}") as packed:
            for path, data in files.items():
                member = tarfile.TarInfo(path)
                member.size = len(data)
                packed.addfile(member, io.BytesIO(data))
    else:
        write_archive(stream, f"a.{suffix}", [(path, [data]) for path, data in files.items()])
    return stream.getvalue()


def upload(data, name=""):
    return Upload(name, io.BytesIO(data))


def contents(source, **options):
    with open_mod(source, **options) as mod:
        return dict(mod.read_many(mod.paths))


def codes(holder):
    return [found.code for found in holder.diagnostics]
