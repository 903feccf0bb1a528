"""The window's one layout of a panel: cards of rows, beside the board or over it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from cabinet.frontend.ui.panel import Block, Figure, Heading, Meter, Panel, Plot, Sides, Table, Text
from cabinet.host import rows
from cabinet.host.cards import PADDING, Card
from cabinet.host.lettering import LINE
from cabinet.host.rows import Row
from cabinet.host.video import Video
from cabinet.render import atlas, palette
from cabinet.render.monitor import CABINET_WIDTH, HEIGHT, WIDTH

_SIDE: Final = 132
"""The width of a card beside the board."""
_GAP: Final = 2
_RIGHT: Final = CABINET_WIDTH - _SIDE - _GAP
_HEAD: Final = 52
"""The rows of pixels that the marquee takes."""
_LEAST_FOOT: Final = 40
_LONG_LIST: Final = 12
_KEYS_ACROSS: Final = 7


def covers_board(panel: Panel) -> bool:
    """Whether it takes the whole screen, where there are no sides."""
    is_long_list = panel.cursor is not None and len(panel.buttons) > _LONG_LIST
    return panel.is_wide or panel.is_keyboard or is_long_list


def _wanted(*cards: Card) -> int:
    return sum(height + _GAP for card in cards if (height := card.whole_height))


def _stack(cards: Iterable[Card], x: int, width: int, top: int, bottom: int = HEIGHT) -> list[Card]:
    """One under another. While they are too tall, the one with the most to scroll is shortened."""
    cards = [card for card in cards if card.whole_height]
    heights, placed = [card.whole_height for card in cards], []
    if (excess := top + _wanted(*cards) - bottom) > 0:
        tallest = [max((row[0].image.height for row in card.rows), default=0) for card in cards]
        for _ in range(excess):
            heights[max(range(len(cards)), key=lambda n: heights[n] - tallest[n])] -= 1
    for card, height in zip(cards, heights, strict=True):
        placed.append(card._replace(x=x, y=top, width=width, height=height))
        top += height + _GAP
    return placed


def _as_text(block: Block) -> Block:
    """For a strip, which is too low for a picture."""
    match block:
        case Figure(label, value, shade):
            return Text(f"{label} {value}", shade)
        case Meter(label) | Plot(label):
            return Text(label)
        case Text(words, shade):
            return Text(words, shade)
    return block


class Layout:
    def __init__(
        self, panel: Panel, video: Video, looks: Mapping[int | None, str], explained: int | None
    ) -> None:
        """`looks` has the buttons that are not plain. The help of `explained` is shown."""
        self._panel, self._video, self._looks = panel, video, looks
        self._help = "" if explained is None else panel.buttons[explained].help
        self.decorations: list[tuple[int, int, str]] = []

    def beside_board(self) -> list[Card]:
        panel, sides = self._panel, self._panel.sides or Sides()
        words, buttons = panel.words, self._buttons(_SIDE)
        notices, explanation = self._notices(_SIDE), self._explanation(_SIDE)
        if panel.is_wide:  # Tables and plots take the board's room, or else the list does.
            x, width = _SIDE + 2 * _GAP, _RIGHT - _SIDE - 3 * _GAP
            if panel.buttons and not any(isinstance(block, Table | Plot) for block in words):
                cards = self._side(_GAP, [notices, self._words(words, _SIDE)])
                middle = _stack([self._buttons(width)], x, width, _GAP)
                return cards + middle + self._side(_RIGHT, [explanation])
            cards = self._side(_RIGHT, [notices, buttons, explanation])
            if panel.buttons:
                x, width = _GAP, _RIGHT - 2 * _GAP
            else:
                cards += self._side(_GAP, [])
            return cards + _stack([self._words(words, width)], x, width, _GAP)
        left = [notices, self._words(words, _SIDE), self._blocks("left", sides.left, _SIDE)]
        right = [buttons]
        right.insert(0 if panel.cursor is None else 1, self._blocks("right", sides.right, _SIDE))
        (right if _HEAD + _wanted(*right, explanation) <= HEIGHT else left).append(explanation)
        return self._side(_GAP, left) + self._side(_RIGHT, right)

    def _side(self, x: int, cards: list[Card], width: int = _SIDE) -> list[Card]:
        """The art gives way to the cards: its foot sinks out of sight, and then its head goes."""
        head, foot = ("banner", "deck") if x == _RIGHT else ("marquee", "ghosts")
        _, _, art_width, foot_height = atlas.DECORATIONS[foot]
        left, wanted, top = x + (width - art_width) // 2, _wanted(*cards), _GAP
        if _HEAD + wanted <= HEIGHT:
            self.decorations.append((left, _GAP, head))
            top = _HEAD
        if top + wanted < HEIGHT - _LEAST_FOOT:
            self.decorations.append((left, max(top + wanted, HEIGHT - foot_height), foot))
        return _stack(cards, x, width, top)

    def over_board(self, pacman_y: int, *, has_pointer: bool) -> list[Card]:
        """A short menu covers at most half of the board: the lower, unless Pac-Man is there."""
        panel = self._panel
        if covers_board(panel):
            cards = [self._notices(WIDTH), self._words(panel.words, WIDTH), self._buttons(WIDTH)]
            # Help comes and goes, and would take the marquee with it.
            if not any(button.help for button in panel.buttons):
                return self._side(0, cards, WIDTH)
            return _stack([*cards, self._explanation(WIDTH)], 0, WIDTH, 0)
        if panel.cursor is None:
            return self._strips(has_pointer)
        half = WIDTH // 2
        words = [self._notices(half), self._words(panel.words, half)]
        left = _stack([*words, self._explanation(half)], 0, half, 0, HEIGHT // 2)
        right = _stack([self._buttons(half)], half, half, 0, HEIGHT // 2)
        if pacman_y + 8 > HEIGHT - min(max(_wanted(*words), _wanted(*right)), HEIGHT // 2):
            return left + right
        return [
            card._replace(y=card.y + HEIGHT - column[-1].y - column[-1].height)
            for column in (left, right)
            for card in column
        ]

    def _strips(self, has_pointer: bool) -> list[Card]:
        """Above and below the maze. A running game keeps its scores and its lives in view."""
        panel, width = self._panel, WIDTH - 2 * PADDING - 2
        status = " · ".join(filter(None, (panel.title, panel.slider and panel.slider.label)))
        blocks: list[Block] = [Text(notice, palette.YELLOW) for notice in panel.notices]
        words = [*map(_as_text, panel.words)]
        blocks += [Text(self._help), *words[:1], Text(status, palette.PINK), *words[1:]]
        above = [row for block in blocks for row in rows.block_rows(block, width, self._video)]
        top = Card("words", above, (), palette.BLACK, 0, 0, WIDTH, 24, padding=2)
        below = self._button_rows(width, 0)
        if panel.sides is not None and len(panel.buttons) < 2:
            below = below if has_pointer else []
            if not panel.notices:
                top = top._replace(y=15, height=LINE, padding=0, is_clear=True)
        slider = [rows.slider_row(panel.slider, width, 6)] if panel.slider else []
        cards = [top, Card("buttons", below, slider, palette.BLACK, 0, HEIGHT - 16, WIDTH, 16, 0)]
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
        stacked = self._button_rows(inside, 3)
        back = [stacked.pop()] if stacked and stacked[-1][0].control == panel.back else []
        if panel.slider is not None:
            # Its label has two lines, needed or not, so that the buttons stay where they are.
            label = self._blocks("", [Text(panel.slider.label)], width).rows
            room = rows.gap(2 + LINE * max(2 - len(label), 0))
            stacked[:0] = [rows.slider_row(panel.slider, inside, 13), *label, room]
        return Card("buttons", stacked, back)

    def _button_rows(self, width: int, margin: int) -> list[Row]:
        """A list has a button to a row. A keyboard's share rows, and so do a strip's."""
        panel, used = self._panel, width
        least = width // _KEYS_ACROSS if panel.is_keyboard else width if margin else 0
        needs = [min(max(rows.button_width(button), least), width) for button in panel.buttons]
        lines: list[list[int]] = []
        for index, need in enumerate(needs):
            if (used := used + need) > width:
                lines.append([])
                used = need
            lines[-1].append(index)
        stacked, group = list[Row](), ""
        for line in lines:
            if group != (group := panel.buttons[line[0]].group) and margin:
                stacked += [rows.gap(3)] if stacked else []
                stacked += rows.block_rows(Heading(group), width - 1, self._video)
            spare, patches = width - sum(needs[index] for index in line), []
            for place, index in enumerate(line):
                room, look = needs[index] + (spare + place) // len(line), self._looks.get(index, "")
                patches.append(rows.button_patch(panel.buttons[index], index, room, margin, look))
            stacked.append(tuple(patches))
        return stacked
