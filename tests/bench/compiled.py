"""Compile the board and the pilots with mypyc, and check the result against every trace.

python -m tests.bench.compiled [--into DIR] [--install]

It needs a C compiler and pytest. The checkout stays pure Python: a library left beside its source
would be imported in its place, however the source changed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHECKS = ("tests/board/test_traces.py", "tests/pilot/test_best_game.py")
IS_COMPILED = "from cabinet.board.rules import play; assert not play.__file__.endswith('.py')"
BY_PRODUCTS = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")


def python(*words, **options):
    code = subprocess.run([sys.executable, *map(str, words)], **options).returncode
    if code:
        sys.exit(code)


def build_wheel(scratch):
    source = scratch / "source"
    shutil.copytree(ROOT / "cabinet", source / "cabinet", ignore=BY_PRODUCTS)
    for name in ("pyproject.toml", "README.md", "LICENSE", "resources.pyxres"):
        shutil.copy(ROOT / name, source)
    hook_on = {**os.environ, "HATCH_BUILD_HOOKS_ENABLE": "true"}
    python("-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch, source, env=hook_on)
    return next(scratch.glob("*.whl"))


def main():
    parser = argparse.ArgumentParser(description="Make and check the compiled build.")
    parser.add_argument("--into", type=Path, default=ROOT / "build" / "compiled", metavar="DIR")
    parser.add_argument("--install", action="store_true", help="then install it in this Python")
    args = parser.parse_args()
    into = args.into.resolve()
    if any(into.glob("*")) and not any(into.glob("cabinet_arcade-*.dist-info")):
        parser.error(f"{into} is neither empty nor an earlier build")

    install = ("-m", "pip", "install", "-q", "--no-deps")
    with tempfile.TemporaryDirectory() as scratch:
        print("Compiling.", flush=True)
        wheel = build_wheel(Path(scratch))
        python(*install, "--upgrade", "--target", into, wheel)
        shutil.copytree(ROOT / "tests", into / "tests", ignore=BY_PRODUCTS, dirs_exist_ok=True)
        shutil.copy(ROOT / "pyproject.toml", into)
        python("-c", IS_COMPILED, cwd=into)
        python("-m", "pytest", "-q", *CHECKS, cwd=into)
        if args.install:
            python(*install, "--force-reinstall", wheel)
    print(f"In {into}, `python -m cabinet` and the benchmarks use the compiled build.")


if __name__ == "__main__":
    main()
