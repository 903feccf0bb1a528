# title: Cabinet
# desc: The 1980 maze arcade board, exact on every frame. An unofficial tribute.
# license: MIT
"""The start-up script: of `python -m cabinet`, and of Pyxel's `run`, `package` and `play`."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .web import exe_imports as exe_imports  # `pyxel app2exe` follows only relative imports.

if __name__ == "__main__":
    if not __package__:
        # A script's own folder comes first in the path. Here that would hide the package, and
        # `trace.py` would hide Python's.
        sys.path[0] = str(Path(__file__).resolve().parents[1])
    # Under Pyxel, the arguments are Pyxel's own. Imported by name, no module here leads
    # `pyxel app2exe` to bundle an installed Cabinet beside the app's.
    app = "cabinet.web.browser" if sys.platform == "emscripten" else "cabinet.web.start"
    entry = app if "pyxel.cli" in sys.modules else "cabinet.cli"
    sys.exit(import_module(entry).main())
