"""A review as one HTML page that needs no other file, with a picture of each death."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from cabinet.render import images, palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.review import diagram, report, words
from cabinet.review.death import Death
from cabinet.review.history import Point
from cabinet.review.result import Review

_STYLE: Final = """
body { background: #000; color: #dedeff; font: 17px/1.45 system-ui, sans-serif;
  max-width: 58rem; margin: 0 auto; padding: 1rem }
h1 { color: #ff0; overflow-wrap: anywhere }
h3 { color: #9797ae; font-size: 1rem; margin: 0 }
section { display: flex; flex-wrap: wrap; gap: 1rem 2rem; margin: 2rem 0; break-inside: avoid }
figure { margin: 0; width: min(100%, 448px) }
figure + div { flex: 1 1 18rem }
image { image-rendering: pixelated }
figcaption, dl { font-size: .9rem; color: #b4b4cc }
figcaption span { white-space: nowrap; margin-right: .7rem }
.what { font-size: 1.5rem; font-weight: bold; margin: .4rem 0 }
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
        body += [_section(heading, death) for heading, death in deaths]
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
            "</html>\n",
        ]
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"


def _section(heading: str, death: Death) -> str:
    details = [f"<dt>{k}</dt><dd>{escape(text)}</dd>" for k, text in report.details(death).items()]
    return (
        f"<section>{_figure(death)}<div><h3>{escape(heading)}</h3>"
        f'<p class="what">{escape(words.what_happened(death))}</p>'
        f"<p>{escape(words.why(death))}</p>"
        f'<p class="advice">{escape(words.advice(death))}</p>'
        f"<dl>{''.join(details)}</dl></div></section>"
    )


def _figure(death: Death) -> str:
    """The board at the mistake, with the lines drawn over it."""
    png = images.png(images.from_picture(death.board(death.moment).picture(steady=True)))
    shapes, legend = [], []
    for line in diagram.lines(death):
        colour = f"#{palette.RGB[line.shade]:06x}"
        dashes = ' stroke-dasharray="2 2"' * line.is_dotted
        for stroke in line.strokes:
            shapes.append(f'<polyline points="{_points(stroke)}" stroke="{colour}"{dashes}/>')
        if line.arrowhead is not None:
            shapes.append(f'<polygon points="{_points(line.arrowhead)}" fill="{colour}"/>')
        sample = "···" if line.is_dotted else "━━"
        legend.append(f'<span style="color:{colour}">{sample} {line.name}</span>')
    for stroke in diagram.cross(death):
        shapes.append(f'<polyline points="{_points(stroke)}" stroke="#fff"/>')
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="The maze at frame {death.moment}">'
        f'<image width="{WIDTH}" height="{HEIGHT}" '
        f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
        '<g fill="none" stroke-width="2" stroke-linejoin="round" transform="translate(.5 .5)">'
        f"{''.join(shapes)}</g></svg>"
        f"<figcaption>{' '.join(legend)} <span>✕ Caught</span></figcaption></figure>"
    )


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
