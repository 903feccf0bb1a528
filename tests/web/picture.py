"""Makes docs/images/phone.png on the real engine: `python -m tests.web.picture`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from cabinet.web.build import site
from tests.web.browser import ENGINE, Host, chromium, publish
from tests.web.tab import PHONE, Tab, new_profile

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "phone.png"
GAP = 24
PLAY_UNTIL = """
from cabinet.frontend.input.actions import Steer
from cabinet.pilot import make_pilot

def play_until(condition, pilot=make_pilot("greedy")):
    while not condition():
        if name := Switch(pilot(board())).name:
            if name in Direction.__members__:
                app.send(Steer(Direction[name], is_swipe=True))
        app.update(Inputs())
"""


def main():
    shots = []

    def shoot():
        tab.frames()
        shots.append(Image.open(io.BytesIO(tab.page.screenshot())))

    with (
        tempfile.TemporaryDirectory() as folder,
        Host(publish(site(ENGINE), Path(folder))) as host,
        chromium() as browser,
    ):
        tab = Tab(new_profile(browser, PHONE | {"device_scale_factor": 2})).open(host.address)
        tab.python(PLAY_UNTIL)
        tab.skip_until("board().frame > 900")
        shoot()
        tab.start_game()
        tab.python("play_until(lambda: board().score > 900 and board().frame % 20 == 2)")
        shoot()
        tab.python("play_until(lambda: top() == 'ResultScreen')")
        tab.lose()
        shoot()
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + GAP), 0))
    sheet.quantize(64, dither=Image.Dither.NONE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
