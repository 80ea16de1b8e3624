"""examples/site, run against a real service."""

import os
import subprocess
import sys

from api.harness import MOD, ROOT, UNIT, zipped

SITE = ROOT / "examples/site"


def build(service, folder, *arguments):
    command = [sys.executable, SITE / "build.py", "--api", service.url, folder, *arguments]
    return subprocess.run(command, env=os.environ | {"no_proxy": "*"}, capture_output=True, text=True)


def test_it_is_small_and_uses_only_the_api():
    texts = [(SITE / name).read_text() for name in ("build.py", "pages.html")]
    assert sum(text.count("\n") for text in texts) < 150
    assert "import tdfkit" not in texts[0]
    assert "from tdfkit" not in texts[0]


def test_an_uploader_s_text_stays_text_and_a_bad_upload_is_named(service, tmp_path):
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    good.write_bytes(zipped(MOD | {"units/ARMOTTER.FBI": UNIT.replace(b"Lo\xebtre", b"<script>")}))
    bad.write_bytes(zipped(MOD)[:-30])
    done = build(service, tmp_path / "site", good, bad)
    assert (done.returncode, done.stderr.partition(":")[0]) == (1, "bad.zip was refused")
    page = (tmp_path / "site/1/unit-1.html").read_text("utf-8")
    assert "<h1>&lt;script&gt;</h1>" in page
    assert "<th>Metal<td>230" in page
    assert "62 damage" in page


def test_real_add_ons_and_maps_get_pages_with_pictures(start, corpus, games, tmp_path):
    service = start(bases=f"ta={games / 'ta/retail'}", workers=1)
    uploads = [*sorted((games / "addons").iterdir()), corpus / "archives/Beta Tropics (Coasts).ufo"]
    done = build(service, tmp_path / "site", "--base", "ta", *uploads)
    assert done.returncode == 0, done.stderr
    pages = [
        (tmp_path / "site" / name).read_text("utf-8")
        for name in ("1/unit-1.html", "2/unit-1.html", "3/unit-1.html", "4/map-1.html")
    ]
    assert all('<img src="data:image/png;base64,' in page for page in pages)
    assert "<th>Built by<td>ARMAAP" in pages[0]
    assert "<th>Size<td>9 x 4" in pages[3]
