"""A pilot's digest follows all of the user's code that it imports, and nothing else."""

import hashlib
import sys

import pytest

from cabinet.study.pilot_digest import pilot_digest

FILES = {
    "digested.py": "import json, cabinet, near\ndef pilot(board):\n    from kit.deep import far\n",
    "near.py": "import digested\ntry:\n    import absent.thing\nexcept ImportError:\n    pass\n",
    "kit/deep/__init__.py": "",
    "kit/deep/far.py": "from ..farthest import WEIGHT\n",
    "kit/farthest.py": "WEIGHT = 1\n",
    "unrelated.py": "import pytest\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in [name for name in sys.modules if name.partition(".")[0] == "kit"]:
        del sys.modules[name]


@pytest.mark.parametrize("name", FILES)
def test_an_edit_changes_the_digest_if_the_pilot_imports_that_file(folder, name):
    before = pilot_digest("digested:pilot")
    (folder / name).write_text(FILES[name] + "EDITED = True\n")
    assert (pilot_digest("digested:pilot") != before) is (name != "unrelated.py")


def test_a_pilot_in_one_file_has_the_digest_that_stored_journals_hold(folder):
    stored = hashlib.sha256(FILES["unrelated.py"].encode()).hexdigest()[:16]
    assert pilot_digest("unrelated:pilot") == stored
