"""Compiles each module that has a .pxd file beside it.

Without a C compiler, or with TDFKIT_COMPILE=0, the same source runs as it is. With TDFKIT_COMPILE=1, a module
that cannot be compiled stops the build.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Options import get_directive_defaults
from setuptools import Extension, setup

SOURCE = Path("converters")
# pre-commit installs each hook into an environment named py_env-*, and a hook cannot set a variable. Compiling would
# take minutes, and save a commit milliseconds.
FOR_HOOK = Path(sys.prefix).name.startswith("py_env-")
COMPILE = os.environ.get("TDFKIT_COMPILE", "0" if FOR_HOOK else "")


def compiled_modules() -> list[Extension]:
    # No C class is part of a cycle, and a large document has millions of objects for the collector to track.
    # A .pxd file cannot say this for its class, and cythonize does not take it.
    get_directive_defaults()["no_gc"] = True
    modules = [types.with_suffix(".py") for types in sorted(SOURCE.rglob("*.pxd"))]
    extensions: list[Extension] = cythonize(
        [
            Extension(".".join(path.relative_to(SOURCE).with_suffix("").parts), [str(path)])
            for path in modules
        ],
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        # The annotations are for mypy; C types come from the .pxd files. Bounds checks stay on.
        compiler_directives={"language_level": 3, "annotation_typing": False},
    )
    for extension in extensions:
        extension.optional = COMPILE != "1"  # cythonize does not pass this on
        if os.name == "posix":
            extension.extra_compile_args = ["-O3", "-g0", "-fno-plt", "-Wno-sign-compare"]
    return extensions


setup(
    ext_modules=[] if COMPILE == "0" else compiled_modules(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
