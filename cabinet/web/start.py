"""Starts the game for Pyxel's own commands: in a window, or in a browser."""

import sys

from cabinet.formats.files import InputError
from cabinet.frontend.launch import Launch
from cabinet.web.built_in import built_in_settings, overlay


def main() -> int:
    if sys.platform == "emscripten":
        from cabinet.web import browser

        browser.play()
        return 0

    from cabinet.host import window

    try:
        own = built_in_settings()
        window.play(Launch(lambda stored: overlay(own, stored)))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0
