"""Exporting everything to one file, and importing such a file."""

import time
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Final

from cabinet.board import Settings
from cabinet.formats.files import InputError
from cabinet.frontend.context import Ui
from cabinet.frontend.input.bindings import Bindings
from cabinet.frontend.saves import export, folder
from cabinet.frontend.ui.panel import Text
from cabinet.frontend.ui.screen import Control
from cabinet.render import palette

_MOST_LISTED: Final = 20


def open_backup(ui: Ui) -> None:
    """A window has no file picker, so it lists the exports that are in the usual places."""
    if ui.platform.share is not None:
        ui.platform.share()
        return
    found = folder.find_exports()[:_MOST_LISTED]
    place = Text(str(folder.home() / "exports"), palette.CYAN)
    words = Text("To import a file that is not listed, put it in:"), place
    controls = [
        Control("Export everything", partial(_export, ui), help="Games, scores and settings."),
        *(
            Control(
                path.name,
                partial(_import, ui, path),
                detail=path.parent.name,
                help="Adds what is new. Nothing here is lost.",
                group="Import",
            )
            for path in found
        ),
    ]
    ui.stack.open_menu("Export or import", lambda: controls, lambda: words, is_wide=True)


def import_export(ui: Ui, content: bytes, source: str) -> str:
    """As `export.import_export`, and the cabinet then uses the preferences that have been added.

    A setting that a flag, a link or the menu has chosen for this run stays as it is.
    """
    before = ui.launch.adjust(ui.preferences.settings())
    outcome = export.import_export(ui.saves, content, source)
    after = ui.launch.adjust(ui.preferences.settings())
    changes = {
        field.name: getattr(after, field.name)
        for field in fields(Settings)
        if getattr(ui.arcade.settings, field.name) == getattr(before, field.name)
    }
    ui.arcade.settings = replace(ui.arcade.settings, **changes)
    ui.input.bindings = Bindings(ui.preferences.values.get("bindings"))
    return outcome


def _export(ui: Ui) -> None:
    assert ui.platform.save_file is not None
    try:
        place = ui.platform.save_file(time.strftime(export.FILE_NAME), export.export(ui.saves))
    except OSError as error:
        _show(ui, "Not exported", f"The file cannot be written: {error.strerror or error}.")
    else:
        _show(ui, "Exported", str(place))


def _import(ui: Ui, path: Path) -> None:
    try:
        _show(ui, "Imported", import_export(ui, export.read_file(path), path.name))
    except (InputError, OSError) as error:
        _show(ui, "Not imported", str(error))


def _show(ui: Ui, title: str, words: str) -> None:
    ui.stack.pop()
    ui.stack.open_menu(title, words=lambda: (Text(words),), is_wide=True)
