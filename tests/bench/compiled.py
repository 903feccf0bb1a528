"""Install the compiled build in a folder, as docs/internals/speed.md says, and check it.

python -m tests.bench.compiled [--into DIR] [--install]

It needs a C compiler and the `test` extra.
"""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMPILING = {"HATCH_BUILD_HOOKS_ENABLE": "1", "HATCH_BUILD_CLEAN_HOOKS_AFTER": "1"}
CHECKS = (
    "tests/board/test_traces.py",
    "tests/board/test_value.py",
    "tests/board/test_status.py",
    "tests/board/test_characters.py",
    "tests/board/test_controls.py",
    "tests/pilot",
)
IS_COMPILED = "from tests.bench.compiled import build_name; assert build_name() == 'compiled'"


def build_name():
    pure = find_spec("cabinet.board.machine").origin.endswith(".py")
    return "pure Python" if pure else "compiled"


def python(*words, **options):
    code = subprocess.run([sys.executable, *map(str, words)], **options).returncode
    if code:
        sys.exit(code)


def install(*options):
    print("Compiling.", flush=True)
    command = ("-m", "pip", "install", "-q", "--no-deps", *options, ROOT)
    python(*command, env={**os.environ, **COMPILING})
    for folder, pattern in ((ROOT, "*.{}"), (ROOT / "cabinet", "**/*.{}")):
        for suffix in ("so", "pyd"):
            for library in folder.glob(pattern.format(suffix)):
                sys.exit(f"the build left {library} beside the sources")


def main():
    parser = argparse.ArgumentParser(description="Make and check the compiled build.")
    parser.add_argument("--into", type=Path, default=ROOT / "build" / "compiled", metavar="DIR")
    parser.add_argument("--install", action="store_true", help="then install it in this Python")
    args = parser.parse_args()
    into = args.into.resolve()
    if any(into.glob("*")) and not any(into.glob("cabinet_arcade-*.dist-info")):
        parser.error(f"{into} is neither empty nor an earlier build")

    install("--upgrade", "--target", into)
    ignored = shutil.ignore_patterns("__pycache__", "node_modules")
    shutil.copytree(ROOT / "tests", into / "tests", ignore=ignored, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", into)
    python("-c", IS_COMPILED, cwd=into)
    python("-m", "pytest", "-q", *CHECKS, cwd=into)
    if args.install:
        install()
    print(f"In {into}, `python -m cabinet` and the benchmarks use the compiled build.")


if __name__ == "__main__":
    main()
