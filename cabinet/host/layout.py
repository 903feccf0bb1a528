"""The window's one layout of a panel: cards of rows, beside the board or over it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from cabinet.frontend.ui.panel import Block, Figure, Heading, Meter, Panel, Plot, Sides, Text
from cabinet.host import rows
from cabinet.host.cards import PADDING, Card
from cabinet.host.rows import Row
from cabinet.host.video import Video
from cabinet.render import atlas, palette
from cabinet.render.monitor import CABINET_WIDTH, HEIGHT, WIDTH

BOARD_LEFT: Final = (CABINET_WIDTH - WIDTH) // 2
_SIDE: Final = 132
"""The width of a card beside the board."""
_GAP: Final = 2
_RIGHT: Final = CABINET_WIDTH - _SIDE - _GAP
_HEAD: Final = 52
"""The rows that the marquee takes."""
_LEAST: Final = 40
"""Less of a foot's picture than this is not worth showing."""


def _wanted(cards: Iterable[Card]) -> int:
    return sum(height + _GAP for card in cards if (height := card.whole_height))


def _stack(cards: Iterable[Card], x: int, width: int, top: int, bottom: int = HEIGHT) -> list[Card]:
    """One under another. While they are too tall, the tallest is shortened."""
    cards = [card for card in cards if card.whole_height]
    heights, placed = [card.whole_height for card in cards], []
    for _ in range(top + _wanted(cards) - bottom):
        heights[heights.index(max(heights))] -= 1
    for card, height in zip(cards, heights, strict=True):
        placed.append(card._replace(x=x, y=top, width=width, height=height))
        top += height + _GAP
    return placed


def _on_one_line(block: Block) -> Block:
    match block:
        case Figure(label, value, shade):
            return Text(f"{label} {value}", shade)
        case Meter(label, share, shade):
            return Text(f"{label}: {share:.0%}", shade)
        case Plot(label):
            return Text(label)
        case Text(words, shade):
            return Text(words, shade)
    return block


class Layout:
    """`looks` has the buttons that are not plain, and `explained` is the one whose help shows."""

    def __init__(
        self, panel: Panel, video: Video, looks: Mapping[int | None, str], explained: int | None
    ) -> None:
        self._panel, self._video, self._looks = panel, video, looks
        self._help = "" if explained is None else panel.buttons[explained].help
        self.decorations: list[tuple[int, int, str, bool]] = []
        """Each one's place and name, and whether it is mirrored."""

    def beside_board(self) -> list[Card]:
        panel, sides = self._panel, self._panel.sides or Sides()
        if panel.is_wide:
            return self._without_board()
        top = _GAP if panel.sides is None else _HEAD
        words, buttons = list(panel.words), self._buttons(_SIDE)
        notices, moved = self._notices(_SIDE), list[Block]()
        # What is too long for the left goes on at the right, as far as there is room there.
        while words[1:] and top + _wanted([notices, self._words(words, _SIDE)]) > HEIGHT:
            more = self._blocks("more", [words[-1], *moved], _SIDE)
            if _GAP + _wanted([more, buttons]) > HEIGHT:
                break
            moved.insert(0, words.pop())
        left = [notices, self._words(words, _SIDE), self._blocks("left", sides.left, _SIDE)]
        right = [self._blocks("more", moved, _SIDE), buttons]
        right.insert(0 if panel.cursor is None else 2, self._blocks("right", sides.right, _SIDE))
        explanation = self._explanation(_SIDE)
        has_banner = panel.sides is not None and _HEAD + _wanted(right) <= HEIGHT
        right_top = _HEAD if has_banner else _GAP
        (right if right_top + _wanted([*right, explanation]) <= HEIGHT else left).append(
            explanation
        )
        cards = []
        for y in range(0, HEIGHT, 32):
            self.decorations += [
                (BOARD_LEFT - 8, y, "bezel", False),
                (BOARD_LEFT + WIDTH, y, "bezel", True),
            ]
        for x, y, column, head, foot in (
            (_GAP, top, left, "marquee", "ghosts"),
            (_RIGHT, right_top, right, "banner", "deck"),
        ):
            cards += _stack(column, x, _SIDE, y)
            if y == _HEAD:
                self.decorations.append((x + 2, _GAP, head, False))
            # The foot sinks out of sight as the cards grow.
            foot_top = max(y + _wanted(column), HEIGHT - atlas.DECORATIONS[foot][3])
            if foot_top < HEIGHT - _LEAST and (panel.sides or panel.cursor is not None):
                self.decorations.append((x + 2, foot_top, foot, False))
        return cards

    def _without_board(self) -> list[Card]:
        """The words or the list, whichever is longer, has the board's room as well."""
        panel, wide = self._panel, CABINET_WIDTH - _SIDE - 3 * _GAP
        is_list = self._buttons(_SIDE).whole_height > self._words(panel.words, _SIDE).whole_height
        left_width, right_width = (_SIDE, wide) if is_list else (wide, _SIDE)
        left = [self._notices(left_width), self._words(panel.words, left_width)]
        right = [self._buttons(right_width)]
        (left if is_list else right).append(self._explanation(_SIDE))
        x, narrow = (_GAP, left) if is_list else (_RIGHT, right)
        if _wanted(narrow) < (foot_top := HEIGHT - atlas.DECORATIONS["ghosts"][3]):
            self.decorations.append((x + 2, foot_top, "ghosts", False))
        right_x = left_width + 2 * _GAP
        return _stack(left, _GAP, left_width, _GAP) + _stack(right, right_x, right_width, _GAP)

    def over_board(self, *, at_top: bool, has_pointer: bool) -> list[Card]:
        """A menu covers at most the half of the board that `at_top` chooses."""
        panel = self._panel
        if panel.is_wide or panel.is_keyboard:
            cards = [self._notices(WIDTH), self._words(panel.words, WIDTH), self._buttons(WIDTH)]
            return _stack([*cards, self._explanation(WIDTH)], 0, WIDTH, 0)
        if panel.cursor is None:
            return self._strips(has_pointer)
        half = WIDTH // 2
        left = [self._notices(half), self._words(panel.words, half), self._explanation(half)]
        cards = _stack(left, 0, half, 0, HEIGHT // 2)
        cards += _stack([self._buttons(half)], half, half, 0, HEIGHT // 2)
        if at_top:
            return cards
        return [
            card._replace(y=card.y + HEIGHT - max(c.y + c.height for c in cards if c.x == card.x))
            for card in cards
        ]

    def _strips(self, has_pointer: bool) -> list[Card]:
        """Above and below the maze. A game shows its lives, and not its buttons."""
        panel, width = self._panel, WIDTH - 2 * PADDING
        blocks: list[Block] = [Text(notice, palette.YELLOW) for notice in panel.notices]
        if not blocks:
            labels = (self._help, panel.title, panel.slider and panel.slider.label)
            blocks = [Text(self._help or " · ".join(filter(None, labels)), palette.YELLOW)]
            blocks += map(_on_one_line, panel.words)
        above = [row for block in blocks for row in rows.block_rows(block, width, self._video)]
        below = self._button_rows(width, 0) if has_pointer or panel.sides is None else []
        slider = [rows.slider_row(panel.slider, width, 6)] if panel.slider else []
        cards = [
            Card("words", above, (), palette.BLACK, 0, 0, WIDTH, 24, 2),
            Card("buttons", below, slider, palette.BLACK, 0, HEIGHT - 16, WIDTH, 16, 0),
        ]
        return [card for card in cards if card.whole_height]

    def _blocks(self, name: str, blocks: Sequence[Block], width: int) -> Card:
        stacked: list[Row] = []
        for block in blocks:
            stacked += rows.block_rows(block, width - 2 * PADDING - 2, self._video)
            stacked.append(rows.gap(2 if isinstance(block, Heading) else 4))
        return Card(name, stacked[:-1])

    def _words(self, blocks: Sequence[Block], width: int) -> Card:
        title = rows.title_rows(self._panel.title, width - 2 * PADDING - 2)
        below = self._blocks("words", blocks, width).rows
        return Card("words", [*title, rows.gap(3), *below] if title and below else title or below)

    def _notices(self, width: int) -> Card:
        notices = [Text(notice, palette.YELLOW) for notice in self._panel.notices]
        return self._blocks("notices", notices, width)._replace(edge=palette.YELLOW)

    def _explanation(self, width: int) -> Card:
        return self._blocks("help", [Text(self._help, palette.SKY)], width)

    def _buttons(self, width: int) -> Card:
        panel, inside = self._panel, width - 2 * PADDING - 1
        stacked = self._button_rows(inside, 1 if panel.cursor is None else 3)
        if panel.slider is not None:
            label = self._blocks("", [Text(panel.slider.label)], width).rows
            stacked = [*label, rows.slider_row(panel.slider, inside, 13), rows.gap(2), *stacked]
        back = [row for row in stacked[-1:] if row[0].control == panel.back and not row[1:]]
        return Card("buttons", stacked[: len(stacked) - len(back)], back)

    def _button_rows(self, width: int, margin: int) -> list[Row]:
        """A list has a button to a row. Keys, and a played board's buttons, share rows."""
        panel, lines, used = self._panel, list[list[int]](), width
        shares_rows = panel.is_keyboard or panel.cursor is None
        needs = [rows.button_width(button) for button in panel.buttons]
        if panel.is_keyboard:
            needs = [max(need, width // 7) for need in needs]
        for index, button in enumerate(panel.buttons):
            used += needs[index]
            if used > width or not shares_rows or button.group != panel.buttons[index - 1].group:
                lines.append([])
                used = needs[index]
            lines[-1].append(index)
        stacked, group = list[Row](), ""
        for line in lines:
            if group != (group := panel.buttons[line[0]].group) and margin:
                stacked += [rows.gap(3)] if stacked else []
                stacked += rows.block_rows(Heading(group), width - 1, self._video)
            spare, cells = width - sum(needs[index] for index in line), []
            for place, index in enumerate(line):
                room = needs[index] + (spare + place) // len(line)
                button = panel.buttons[index]
                cells.append(
                    rows.button_cell(button, index, room, margin, self._looks.get(index, "plain"))
                )
            stacked.append(tuple(cells))
        return stacked
