# title: Cabinet
# desc: The 1980 maze arcade board, exact on every frame. An unofficial tribute.
# license: MIT
"""The start-up script of cabinet.pyxapp. `sys.argv` holds Pyxel's own words, so it is not read."""

import sys

from cabinet.formats.files import InputError


def main() -> None:
    if sys.platform == "emscripten":
        from cabinet.web import browser

        browser.play()
    else:
        from cabinet.host import window

        try:
            window.play()
        except InputError as fault:
            print(fault, file=sys.stderr)
            sys.exit(2)


if __name__ == "__main__":
    main()
