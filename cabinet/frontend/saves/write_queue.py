"""Texts on their way to storage. One that storage refuses stays here, and is tried again."""

import errno
from collections.abc import Callable
from concurrent.futures import Executor, Future

from cabinet.frontend.saves.storage import Faults, Storage


class WriteQueue:
    def __init__(
        self,
        storage: Storage,
        faults: Faults,
        consequence: str,
        make_room: Callable[[], bool],
        writer: Executor | None,
    ) -> None:
        """`make_room` is called if storage is full, and says whether it freed anything."""
        self.texts: dict[str, str] = {}
        """By name, what is not known to be written."""
        self.is_behind = False
        """Whether the last `flush` left any."""
        self._storage = storage
        self._faults = faults
        self._consequence = consequence
        self._make_room = make_room
        self._writer = writer
        self._under_way: dict[str, Future[None]] = {}

    def add(self, name: str, text: str) -> None:
        self.wait()
        self.texts[name] = text

    def drop(self, name: str) -> None:
        self.wait()
        self.texts.pop(name, None)

    def start(self) -> None:
        """As `flush`, but without waiting, if there is a writer's thread and all is well."""
        self.wait()
        if self._writer is None or self.is_behind:
            self.flush()
            return
        for name, text in self.texts.items():
            self._under_way[name] = self._writer.submit(self._storage.write, name, text)

    def wait(self) -> None:
        """For what `start` began. A write that failed is left to the next `start` or `flush`."""
        under_way, self._under_way = self._under_way, {}
        for name, future in under_way.items():
            if future.exception() is None:
                del self.texts[name]
            else:
                self.is_behind = True

    def flush(self) -> None:
        self.wait()
        for name, text in list(self.texts.items()):
            with self._faults.reported(name, self._consequence):
                self._write(name, text)
                del self.texts[name]
        self.is_behind = bool(self.texts)

    def _write(self, name: str, text: str) -> None:
        try:
            self._storage.write(name, text)
        except OSError as fault:
            if fault.errno != errno.ENOSPC or not self._make_room():
                raise
            self._storage.write(name, text)
