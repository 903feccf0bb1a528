"""On Linux, bundle Pyxel's own copy of SDL. Without it, the program needs SDL to be installed."""

from pathlib import Path

import pyxel

binaries = [(str(library), ".") for library in Path(pyxel.__file__).parent.glob("libs/*")]
