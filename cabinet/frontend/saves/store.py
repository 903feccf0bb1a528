"""`Preferences` by name, until the coach and its tests use them directly."""

from typing import Any

from cabinet.board import Settings
from cabinet.frontend.options import BY_NAME
from cabinet.frontend.saves.preferences import Preferences


class Store:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.progress = preferences.progress
        self.set_progress = preferences.set_progress

    def option(self, name: str) -> Any:
        return self._preferences[BY_NAME[name]]

    def choose(self, name: str, value: Any) -> None:
        self._preferences[BY_NAME[name]] = value

    def settings(self) -> Settings:
        return self._preferences.settings()
