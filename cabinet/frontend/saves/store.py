"""The choices, records and progress in `cabinet.json`. Nothing that goes wrong here stops play."""

from typing import Any, Final

from cabinet.board import Settings
from cabinet.formats import state_json
from cabinet.formats.files import InputError
from cabinet.formats.state_json import Record, State
from cabinet.frontend.saves.choices import OPTIONS, is_choice, settings_of
from cabinet.frontend.saves.records import Records
from cabinet.frontend.saves.storage import Faults, Storage

NAME: Final = "cabinet.json"
_SALVAGED: Final = "cabinet.json.salvaged"
_CONSEQUENCE: Final = "choices and the top ten cannot be saved"


class Store:
    """Changes gather here, and `flush` merges them with whatever other cabinets have saved."""

    def __init__(self, storage: Storage, faults: Faults) -> None:
        self.records = Records()
        self.has_changes = False
        """Whether something is unsaved that is kept nowhere else."""
        self._storage = storage
        self._faults = faults
        self._state = State()
        self._changed = State()
        self._records_changed = False
        self._stored_text: str | None = None
        self._stored_choices: dict[str, Any] = {}
        self._damage: str | None = None
        with faults.reported(NAME, _CONSEQUENCE):
            self._state.choices = (self._read() or State()).choices
        self.flush()

    def option(self, name: str) -> Any:
        return self._state.choices.get(name, OPTIONS[name][0])

    def choice(self, name: str, default: Any) -> Any:
        return self._state.choices.get(name, default)

    def stored_choice(self, name: str, default: Any) -> Any:
        """As any cabinet last saved it."""
        return self._stored_choices.get(name, default)

    def settings(self) -> Settings:
        return settings_of(self._state.choices)

    def choose(self, name: str, value: object) -> None:
        self._state.choices[name] = self._changed.choices[name] = value
        self.has_changes = True

    def progress(self, name: str) -> Any:
        """Any JSON value that `set_progress` was given, or None."""
        return self._state.progress.get(name)

    def set_progress(self, name: str, value: object) -> None:
        self._state.progress[name] = self._changed.progress[name] = value
        self.has_changes = True

    def offer(self, name: str, record: Record) -> None:
        """A score is also in its game's file, so only initials need saving soon."""
        if self.records.offer(name, record):
            self._records_changed = True
            if record.initials:
                self._changed.records[name], self.has_changes = record, True

    def merge(self, other: State) -> None:
        """Take all its records, and the choices and progress that this cabinet lacks."""
        for name, value in other.choices.items():
            if name not in self._state.choices:
                self.choose(name, value)
        for name, value in other.progress.items():
            if name not in self._state.progress:
                self.set_progress(name, value)
        for name, record in other.records.items():
            self.offer(name, record)
        self.has_changes = True

    def state(self) -> State:
        """All that this cabinet knows."""
        return State(dict(self._state.choices), self.records.all(), dict(self._state.progress))

    def refresh(self) -> None:
        """See other cabinets' records. Their choices count here only after a restart."""
        with self._faults.reported(NAME, _CONSEQUENCE):
            self._read()
        self.flush()

    def flush(self) -> None:
        if not (self.has_changes or self._records_changed):
            return
        with self._faults.reported(NAME, _CONSEQUENCE), self._storage.locked():
            self._stored_text = self._damage = None
            stored = self._read() or self._state
            merged = State(
                stored.choices | self._changed.choices,
                self.records.all(),
                stored.progress | self._changed.progress,
            )
            self._stored_text = state_json.text(merged)
            self._write(self._stored_text)
            self._stored_choices, self._changed = merged.choices, State()
            self.has_changes = self._records_changed = False

    def _write(self, text: str) -> None:
        """A damaged file moves aside only when what was saved from it is safely written."""
        if self._damage is None:
            self._storage.write(NAME, text)
        else:
            self._storage.write(_SALVAGED, text)
            self._faults.set_aside(NAME, self._damage)
            self._storage.rename(_SALVAGED, NAME)

    def _read(self) -> State | None:
        """None if the file is missing, or has not changed since it was last read."""
        try:
            text = self._storage.read(NAME, state_json.MAX_SIZE)
        except InputError as fault:
            self._faults.set_aside(NAME, fault.cause)
            return None
        if text is None or text == self._stored_text:
            return None
        stored, damage = state_json.parse(text, NAME, is_choice)
        self._stored_text = text
        self._stored_choices, self._damage = stored.choices, damage
        for name, record in (*stored.records.items(), *self._changed.records.items()):
            self.records.offer(name, record)
        self._state.progress = self._state.progress | stored.progress | self._changed.progress
        if damage is not None:
            self._changed.choices = self._state.choices | stored.choices | self._changed.choices
            self._changed.progress = dict(self._state.progress)
            self.has_changes = True
        return stored
