"""The script that the page has Pyxel run. It starts the app with as little compiling as it can.

A browser's Python has no bytecode files, and compiles a module of its zipped standard library
three times to import it. Here each module, ours or Python's, is compiled once, and the page keeps
the bytecode for the next visit (bytecode.js).
"""

import io
import marshal
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from typing import Any
from zipfile import ZipFile

import js
import pyxel
from pyodide.ffi import create_proxy, to_js

page = js.cabinetPage
bytecode: dict[str, bytes] = marshal.loads(page.bytecode.to_bytes()) if page.bytecode else {}
dump_bytecode = create_proxy(lambda: to_js(marshal.dumps(bytecode)))
archives: dict[str, tuple[ZipFile, str]] = {}
"""The archive and the member that hold each source file, by the path that it seems to have."""


class Importer(SourceFileLoader):
    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, _: Any = None) -> ModuleSpec | None:
        for folder in path or sys.path:
            stem = f"{folder}/{name.rpartition('.')[2]}"
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if file in archives:
                    return spec_from_file_location(name, file, loader=cls(name, file))
        return None

    def get_data(self, path: str) -> bytes:
        archive, member = archives[path]
        return archive.read(member)

    def get_code(self, fullname: str) -> Any:
        if fullname in bytecode:
            return marshal.loads(bytecode[fullname])
        code = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        bytecode[fullname] = marshal.dumps(code)
        page.keepBytecode(dump_bytecode)
        return code


def mount(archive: ZipFile, folder: str) -> None:
    archives.update({f"{folder}/{member}": (archive, member) for member in archive.namelist()})


library = next(folder for folder in sys.path if folder.endswith(".zip"))
mount(ZipFile(library), library)
app = ZipFile(io.BytesIO(page.app.to_bytes()))
mount(app, "/app")
app.extractall("/app", [member for member in app.namelist() if not member.endswith(".py")])
sys.path.insert(0, "/app/cabinet")
# Pyxel's own hook, which is first, only asks the host for modules that are missing.
sys.meta_path = [finder for finder in sys.meta_path if type(finder).__name__ != "ImportHook"]
sys.meta_path.insert(sys.meta_path.index(PathFinder), Importer)

# Before the app is imported, because Pyxel looks through every module that is loaded.
pyxel.init(224, 288, "Cabinet", 60, pyxel.KEY_NONE, capture_sec=0)
import_module("cabinet.web.browser").play()
