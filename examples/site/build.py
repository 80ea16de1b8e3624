"""A small mod site, made with tdfkit's REST API alone: a page for each upload, unit and map.

    tdfkit serve --base ta=/games/ta &
    python build.py --base ta site/ ArmBani.ufo "Beta Tropics.ufo"

It needs Jinja2, which escapes the uploaders' text.
"""

import argparse
import json
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from jinja2 import Environment, FileSystemLoader

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)


def ask(api, operation, upload, **options):
    query = urlencode({"name": upload.name, **options})
    request = Request(f"{api}/v1/{operation}?{query}", upload.read_bytes())
    with urlopen(request, timeout=300) as response:
        return json.load(response)


def write_page(path, view, **values):
    path.parent.mkdir(parents=True, exist_ok=True)
    page = getattr(TEMPLATES.get_template("pages.html").module, view)(**values)
    path.write_text(page, encoding="utf-8", errors="replace")


def publish(api, base, upload, folder):
    """Pages are numbered, since an ID is the uploader's text and may be no safe file name."""
    catalog = ask(api, "catalog", upload, base=base, pictures="true")
    findings = ask(api, "lint", upload, base=base)["diagnostics"]
    units, maps = ([item for item in catalog[kind] if not item["from_base"]] for kind in ("units", "maps"))
    weapons = {weapon["id"]: weapon for weapon in catalog["weapons"]}
    for number, unit in enumerate(units, 1):
        write_page(folder / f"unit-{number}.html", "unit", unit=unit, weapons=weapons)
    for number, game_map in enumerate(maps, 1):
        write_page(folder / f"map-{number}.html", "map", map=game_map)
    write_page(folder / "index.html", "upload", name=upload.name, units=units, maps=maps, findings=findings)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("site", type=Path, help="the folder to write")
    parser.add_argument("uploads", type=Path, nargs="+", help="archives or single files")
    parser.add_argument("--api", default="http://127.0.0.1:8000")
    parser.add_argument("--base", default="", help="a base game that the server holds")
    arguments = parser.parse_args()
    published = {}
    for number, upload in enumerate(arguments.uploads, 1):
        try:
            publish(arguments.api, arguments.base, upload, arguments.site / str(number))
            published[number] = upload.name
        except HTTPError as error:
            print(f"{upload.name} was refused: {json.load(error)['detail']}", file=sys.stderr)
    write_page(arguments.site / "index.html", "home", uploads=published)
    return len(published) < len(arguments.uploads)


if __name__ == "__main__":
    sys.exit(main())
