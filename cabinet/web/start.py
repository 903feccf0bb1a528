"""Starts the game for our page and for Pyxel's own commands: in a browser, or in a window."""

import sys


def main() -> int:
    if sys.platform == "emscripten":
        import js
        import pyxel

        from cabinet.render.monitor import CABINET_WIDTH, FPS, HEIGHT, WIDTH

        has_sides = not hasattr(js, "cabinetPage") and js.innerWidth > js.innerHeight
        width = CABINET_WIDTH if has_sides else WIDTH
        # Before the app is imported, because Pyxel looks through every module that is loaded.
        pyxel.init(width, HEIGHT, "Cabinet", FPS, pyxel.KEY_NONE, capture_sec=0)

        from cabinet.web import browser

        browser.play()
        return 0

    from cabinet.formats.files import InputError
    from cabinet.frontend.launch import Launch
    from cabinet.host import window
    from cabinet.web.built_in import built_in_settings, overlay

    try:
        own = built_in_settings()
        window.play(Launch(lambda stored: overlay(own, stored)))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0
