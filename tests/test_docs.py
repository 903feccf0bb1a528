"""The manual's examples run, and its links lead somewhere."""

import inspect
import re

import pytest

from tests.desktop import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return page.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(text(p))], ids=lambda p: p.name
)
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "import gymnasium" in text(page):
        pytest.importorskip("gymnasium")
    names = {}
    for example in EXAMPLE.findall(text(page)):
        exec(compile(example, str(page), "exec"), names)
    # The plug-in's own tests run those that take fixtures.
    for name, test in names.items():
        if name.startswith("test_") and not inspect.signature(test).parameters:
            test()
    assert len(names) > 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files_and_headings_that_exist(page):
    for path, anchor in re.findall(r"\w`?\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
            assert anchor in slugs


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    pages = [page.relative_to(index.parent).as_posix() for page in PAGES[1:] if page != index]
    assert [page for page in pages if f"({page})" not in text(index)] == []
