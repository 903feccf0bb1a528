"""A `Storage` in memory, which can be full or blocked as a browser's can."""

import errno
from contextlib import nullcontext

from cabinet.formats.files import InputError


class MemoryStorage:
    def __init__(self):
        self.texts = {}
        self.capacity = None
        self.is_blocked = False

    def place(self, name):
        return name

    def names(self, folder):
        return [name for name in self._open() if name.startswith(f"{folder}/")]

    def read(self, name, limit):
        text = self._open().get(name)
        if text is not None and len(text) > limit:
            raise InputError(name, None, "it is too long")
        return text

    def head(self, name, length):
        text = self._open().get(name)
        return None if text is None else text[:length]

    def write(self, name, text):
        after = self._open() | {name: text}
        if self.capacity is not None and sum(map(len, after.values())) > self.capacity:
            raise OSError(errno.ENOSPC, "storage is full")
        self.texts = after

    def rename(self, name, new_name):
        self.texts[new_name] = self._open().pop(name)

    def delete(self, name):
        self._open().pop(name, None)

    def locked(self):
        return nullcontext()

    def _open(self):
        if self.is_blocked:
            raise OSError("storage is blocked")
        return self.texts
