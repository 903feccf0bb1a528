"""Starts the cabinet: at home, or as a kiosk."""

from cabinet.frontend.app import App
from cabinet.frontend.launch import Launch, Platform


def start(platform: Platform, launch: Launch) -> App:
    if launch.is_kiosk:
        from cabinet.frontend.kiosk import Kiosk

        return Kiosk(platform, launch)
    return App(platform, launch)
