"""Sets up the action: `python install.py FOLDER` makes an environment that runs tdfkit from this checkout.

Nothing is built or compiled, and only the libraries that a review needs are fetched, so that it takes seconds.
"""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
# Those of the server, spreadsheets, pictures, HTML and --watch.
_UNUSED = (
    *("apispec", "flask", "gunicorn", "marshmallow", "prometheus", "waitress", "werkzeug"),
    *("defusedxml", "openpyxl", "pillow", "jinja2", "watchfiles"),
)


def install(folder: str) -> str:
    """Returns the environment's Python."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = [library for library in project["dependencies"] if not library.lower().startswith(_UNUSED)]
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    python = str(Path(paths["scripts"], "python.exe" if sys.platform == "win32" else "python"))
    venv.create(folder, symlinks=sys.platform != "win32")
    pip = [sys.executable, "-I", "-m", "pip", "--python", python]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:  # no pip, or one before 22.3
        subprocess.run([python, "-I", "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
        pip = [python, "-I", "-m", "pip"]
    quickly = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    subprocess.run([*pip, "install", *quickly, *libraries], check=True)
    sources = "".join(f"{CHECKOUT / name}\n" for name in ("converters", "service"))
    Path(paths["purelib"], "tdfkit.pth").write_text(sources, encoding="locale")
    return python


if __name__ == "__main__":
    Path(sys.argv[1], "python-path").write_text(install(sys.argv[1]), encoding="utf-8")
