# A tag such as v0.2.0 makes a draft release with compiled wheels and a Windows download that needs no Python.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  wheels:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl

  windows-download:
    runs-on: windows-latest
    env:
      TDFKIT_COMPILE: "1"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install . pyinstaller
      - run: python release/freeze.py
      - run: python release/try_install.py "$PWD/dist/tdfkit/tdfkit.exe"
      - run: cp LICENSE dist/tdfkit/ && python -m zipfile -c tdfkit-windows.zip dist/tdfkit
      - uses: actions/upload-artifact@v6
        with:
          name: windows-download
          path: tdfkit-windows.zip

  publish:
    if: github.ref_type == 'tag'
    needs: [wheels, windows-download]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
