"""A review as one HTML page that needs no other file, with a picture of each death."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import Final

from cabinet.render import images, palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.review import diagram, report, words
from cabinet.review.death import Death, Review

_STYLE: Final = """
body { background: #000; color: #dedeff; font: 17px/1.45 system-ui, sans-serif;
  max-width: 58rem; margin: 0 auto; padding: 1rem }
h1 { color: #ff0; overflow-wrap: anywhere }
h3 { color: #9797ae; font-size: 1rem; margin: 0 }
section { display: flex; flex-wrap: wrap; gap: 1rem 2rem; margin: 2rem 0; break-inside: avoid }
figure { margin: 0; width: min(100%, 448px) }
figure + div { flex: 1 1 18rem }
image { image-rendering: pixelated }
figcaption, dl, small { font-size: .9rem; color: #b4b4cc }
summary { cursor: pointer; color: #ff0; font-size: 1.5rem; font-weight: bold; margin: .4rem 0 }
section:not(:has([open])) .answer, section:has([open]) .question { display: none }
.plot { width: 100%; height: 4rem; border-bottom: 1px solid #2121ff }
.advice { color: #0f0; font-weight: bold }
dt { font-weight: bold; margin-top: .6rem }
dd { margin: 0 }
.levels { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .3rem .7rem .3rem 0; border-bottom: 1px solid #2121ff }
"""


def as_html(review: Review, title: str) -> str:
    body = []
    for summary, deaths, levels in report.games(review):
        body.append(f"<h2>{escape(summary)}</h2>")
        body += [_section(heading, death) for heading, death in deaths.items()]
        rows = _row("th", report.LEVEL_COLUMNS) + "".join(_row("td", row) for row in levels)
        body.append(f'<div class="levels"><table>{rows}</table></div>')
    heading = escape(f"Review of {title}")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<link rel="icon" href="data:,"><title>{heading}</title><style>{_STYLE}</style>',
            f"<h1>{heading}</h1>",
            *(body or [f"<p>{report.NO_GAME}</p>"]),
            f"<p>{words.SIMULATED}</p>" if review.deaths else "",
            "</html>\n",
        ]
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"


def _section(heading: str, death: Death) -> str:
    """It asks first. The answer, and its marks on the picture, show once it is opened."""
    what, advice, odds, why = map(escape, report.story(death).values())
    details = [f"<dt>{k}</dt><dd>{escape(text)}</dd>" for k, text in words.details(death).items()]
    return (
        f"<section>{_figure(death)}<div><h3>{escape(heading)}</h3>"
        f"<details{'' if death.mistake else ' open'}>"
        f"<summary>{'Which way?' if death.mistake else 'What happened'}</summary>"
        f'<p>{what}</p><p class="advice">{advice}</p><p>{odds}</p><p>{why}</p>'
        f"{_plot(death)}<dl>{''.join(details)}</dl></details></div></section>"
    )


def _figure(death: Death) -> str:
    board = death.board(death.moment)
    png = images.png(images.from_picture(diagram.still(board)))
    question, answer = [], diagram.what_happened(death)
    if (mistake := death.mistake) is not None:
        question = diagram.question(mistake.tile, mistake.exits, board.pacman)
        answer += diagram.answer(mistake.way_out)
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="The maze at frame {death.moment}">'
        f'<image width="{WIDTH}" height="{HEIGHT}" '
        f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
        '<g fill="none" stroke-width="2" stroke-linejoin="round" transform="translate(.5 .5)">'
        f'<g class="question">{_svg(question)}</g><g class="answer">{_svg(answer)}</g></g></svg>'
        f'<figcaption class="answer">{words.LEGEND}</figcaption></figure>'
    )


def _svg(shapes: Iterable[diagram.Shape]) -> str:
    elements = []
    for points, shade, style in shapes:
        paint = "fill" if style == "triangle" else "stroke"
        dashes = ' stroke-dasharray="2 2"' if style == "dotted" else ""
        corners = " ".join(f"{x},{y}" for x, y in points)
        elements.append(
            f'<polyline points="{corners}" {paint}="#{palette.RGB[shade]:06x}"{dashes}/>'
        )
    return "".join(elements)


def _plot(death: Death) -> str:
    values, marked, label = diagram.safety_plot(death)
    bars = [
        f'<rect x="{x}" y="{0.97 * (1 - value):.2f}" width=".8" height="1" '
        f'fill="{"#f00" if x == marked else "#ff0"}"/>'
        for x, value in enumerate(values)
    ]
    return (
        f'<svg class="plot" viewBox="0 0 {len(values)} 1" preserveAspectRatio="none" role="img" '
        f'aria-label="Safety">{"".join(bars)}</svg>'
        f"<small>Safety, from {label} to the catch. A red bar is the better way.</small>"
    )
