"""Build resources.pyxres from the text sources."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import pyxel

from cabinet.art.picture import ArtError
from cabinet.art.sheets import banks
from cabinet.render import atlas


def build(target: Path) -> None:
    """Write the resource file, whole or not at all. This uses up the process's `pyxel.init`."""
    images = banks()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        pyxel.init(8, 8, headless=True, capture_sec=0)
        for bank, rows in images.items():
            pyxel.images[bank].set(0, 0, rows)
        draft = Path(folder) / atlas.RESOURCES.name
        pyxel.save(str(draft))
        draft.replace(target)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m cabinet.art", description=__doc__)
    parser.add_argument(
        "-o", "--output", type=Path, default=atlas.RESOURCES, help="default: %(default)s"
    )
    target = parser.parse_args().output.resolve()
    try:
        build(target)
    except ArtError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{target}: {error.strerror}", file=sys.stderr)
        return 2
    print(f"Wrote {target}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
