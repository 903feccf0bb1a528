"""A `Storage` in memory, which can be full or blocked as a disk or a browser's can."""

import errno

from cabinet.formats.files import InputError
from cabinet.frontend.saves.files import Head, Storage


class MemoryStorage(Storage):
    def __init__(self, texts=()):
        self.texts = dict(texts)
        self.is_full = False
        self.is_blocked = False

    def games(self):
        return {name: text for name, text in self.texts.items() if name.startswith("games/")}

    def path(self, name):
        return name

    def names(self, folder):
        return [name for name in self._open() if name.startswith(f"{folder}/")]

    def head(self, name):
        text = self._open().get(name)
        return None if text is None else Head.of(text)

    def read(self, name, limit):
        text = self._open().get(name)
        if text is not None and len(text) > limit:
            raise InputError(name, None, "it is too long")
        return text

    def write(self, name, text):
        if self.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        self._open()[name] = text

    def rename(self, name, new_name):
        if name not in self._open():
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        self.texts[new_name] = self._open().pop(name)

    def delete(self, name):
        self._open().pop(name, None)

    def _open(self):
        if self.is_blocked:
            raise OSError(errno.EACCES, "storage is blocked")
        return self.texts
