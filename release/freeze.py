"""python release/freeze.py

Makes dist/tdfkit/, a folder with the installed tdfkit and all that it needs, Python included.
"""

from pathlib import Path

from PyInstaller.__main__ import run

# Commands, compiled modules and data files are loaded in ways that PyInstaller cannot follow.
PACKAGES = ("tdfkit", "tdfkit_api", "tdfkit_cli", "flask_swagger_ui", "lupa")

if __name__ == "__main__":
    script = Path(__file__).with_name("tdfkit_exe.py")
    collected = (f"--collect-all={package}" for package in PACKAGES)
    run([str(script), "--name=tdfkit", "--noconfirm", "--specpath=build", *collected])
