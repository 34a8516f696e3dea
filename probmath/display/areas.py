"""A probability tree drawn as a unit square, cut into areas."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from probmath.core.exact.errors import InputError
from probmath.core.exact.names import match_name
from probmath.display.labels import height, listing, real, spread, value_text, width, wrap
from probmath.display.picture import NARROW, Picture, blank_page
from probmath.display.style import INK, MUTED, PAPER, Colors, ink_for, ink_on, mix, palette
from probmath.display.trees import Branch, grow

_SIDE = 230
_LEFT, _RIGHT = -1, 1

Box = tuple[float, float, float, float]


def square(
    title: str,
    branches: Mapping[str, Any],
    *,
    given: str | Collection[str] = (),
    colors: Colors = None,
) -> Picture:
    """A unit square, cut into columns, then rows, and so on, from the dicts that `tree` takes.

    `given` names one label or several; areas whose path has none of them are faded.
    """
    root = grow(branches)
    leaves = [leaf for leaf, _ in _cut(root, (0, 0, 1, 1)) if not leaf.children]
    color = palette((leaf.label for leaf in root.leaves()), colors)
    known = [node.label for node in root.walk()]
    given = [given] if isinstance(given, str) else given
    given = [name if name in known else match_name(name, known, "branch") for name in given]
    kept = [leaf for leaf in leaves if not given or set(given) & set(leaf.path)]
    if not kept:
        raise InputError(f"You cannot be given {' or '.join(given)}: its chance is 0.")
    remaining = sum(leaf.product for leaf in kept)
    shares = {
        leaf: f"{value_text(leaf.product / remaining)} of what is left" for leaf in kept if given
    }
    description = f"A unit square cut into areas. {listing(root.leaves())}"
    if given:
        told_shares = listing([f"{', '.join(leaf.path)} is {shares[leaf]}" for leaf in kept])
        description += (
            f". Given {' or '.join(given)}, {value_text(remaining)} is left: {told_shares}"
        )
    laid_out = partial(_laid_out, title, root, color, kept, shares)

    def narrow() -> Picture:
        """The largest square that leaves room for the labels beside it."""
        tries = [laid_out(side, room) for side in range(_SIDE, 125, -15) for room in (80, 55)]
        return min(tries, key=lambda picture: max(picture.width, NARROW))

    return replace(laid_out(_SIDE, None), description=description, narrow=narrow)


def _laid_out(
    title: str,
    root: Branch,
    color: dict[str, str],
    kept: list[Branch],
    shares: dict[Branch, str],
    size: float,
    room: float | None,
) -> Picture:
    """A square of this size. `room`, if given, is the most that a label beside it may take."""
    boxes = dict(_cut(root, (0, 0, size, size)))
    leaves = [leaf for leaf in root.leaves() if leaf in boxes]
    inside = {leaf: fit for leaf in leaves if (fit := _fit(leaf, boxes[leaf], shares.get(leaf)))}

    columns = [node for node in root.children if node in boxes]
    heads = {node: _length(node, max(boxes[node][2], 70)) for node in columns}
    margins: dict[int, dict[Branch, str]] = {_LEFT: {}, _RIGHT: {}}
    for side, column in {_LEFT: columns[0], _RIGHT: columns[-1]}.items():
        if side == _LEFT or len(columns) > 1:
            margins[side] = {
                row: _length(row, room or 90) for row in column.children if row in boxes
            }
    rows = {row for texts in margins.values() for row in texts}
    for leaf in (leaf for leaf in leaves if leaf not in inside):
        x, _, across, _ = boxes[leaf]
        nearer = margins[_LEFT if x + across / 2 <= size / 2 else _RIGHT]
        texts = next((texts for texts in margins.values() if leaf in texts), nearer)
        name = texts[leaf].replace("\n", " ") if leaf in rows else leaf.label
        told = [wrap(name, room or 110), f"area {value_text(leaf.product)}", shares.get(leaf)]
        lines = "\n".join(filter(None, told)).split("\n")
        texts[leaf] = "\n".join(wrap(line, room) if room else line for line in lines)
    before, after = (16 + max(map(width, t.values()), default=0) for t in margins.values())
    top = max(map(height, heads.values())) + 14
    tall = max(size, *(sum(height(text) + 5 for text in t.values()) for t in margins.values()))
    head_room = [width(text) + 8 for text in heads.values()]

    def paint(ax: Axes) -> None:
        across, down = blank_page(ax)
        left = min(max((across - size) / 2, before), across - size - after)
        ax.set(xlim=(-left, across - left), ylim=(down - top, -top))
        for leaf in leaves:
            x, y, wide, high = boxes[leaf]
            fill = color[leaf.label] if leaf in kept else mix(color[leaf.label], PAPER, 0.88)
            edge = min(1.2, wide / 4, high / 4)
            ax.add_artist(Rectangle((x, y), wide, high, fc=fill, ec=PAPER, lw=edge))
            if leaf in inside:
                text, angle = inside[leaf]
                label = ax.text(x + wide / 2, y + high / 2, text, ha="center", va="center")
                label.set(rotation=angle, color=ink_on(fill) if leaf in kept else MUTED)

        wanted = [boxes[node][0] + boxes[node][2] / 2 for node in heads]
        for node, x in zip(heads, spread(wanted, head_room, -left, across - left), strict=True):
            ax.plot(_bracket(*boxes[node][::2]), [-3, -7, -7, -3], color=MUTED, lw=0.8)
            ax.text(x, -10, heads[node], ha="center", va="bottom")

        for side, texts in margins.items():
            edge = 0 if side == _LEFT else size
            wanted = [boxes[node][1] + boxes[node][3] / 2 for node in texts]
            places = spread(wanted, [height(text) + 5 for text in texts.values()], 0, tall)
            for node, middle, y in zip(texts, wanted, places, strict=True):
                x, start, wide, high = boxes[node]
                if node in rows:
                    xs = edge + side * np.array([3, 7, 7, 3, np.nan, 7, 12])
                    ax.plot(xs, [*_bracket(start, high), np.nan, middle, y], c=MUTED, lw=0.8)
                else:
                    xs = np.array([x + wide / 2, edge, edge + 12 * side])
                    ax.plot(xs, [middle, middle, y], "o-", c=INK, lw=0.6, ms=2, markevery=[0])
                ink = ink_for(color[node.label]) if node in kept and node not in inside else INK
                align = "right" if side == _LEFT else "left"
                ax.text(edge + 15 * side, y, texts[node], color=ink, ha=align, va="center")

    least = max(before + size + after, sum(head_room))
    return Picture(title, "", paint, height=top + tall + 2, width=least, kind="square")


def _cut(parent: Branch, box: Box) -> Iterator[tuple[Branch, Box]]:
    x, y, across, down = box
    for child in parent.children:
        if not (share := real(child.chances[-1])):
            continue
        if len(parent.path) % 2:
            part, y = (x, y, across, down * share), y + down * share
        else:
            part, x = (x, y, across * share, down), x + across * share
        yield child, part
        yield from _cut(child, part)


def _fit(leaf: Branch, box: Box, share: str | None) -> tuple[str, int] | None:
    """The fullest label that fits inside an area, and its angle."""
    area = value_text(leaf.product)
    for across, down, angle in ((box[2], box[3], 0), (box[3], box[2], 90)):
        name, extra = wrap(leaf.label, across - 6), f"\n{wrap(share, across - 6)}" if share else ""
        texts = [f"{name}\n{leaf.working}{gap}= {area}{extra}" for gap in " \n" if leaf.working]
        texts += [f"{name}\n{area}{extra}", f"{name} {area}{extra}"]
        texts += [f"{name} {area} ({share})"] if share else []
        for text in texts:
            if width(text) < across - 5 and height(text) < down - 1:
                return text, angle
    return None


def _length(node: Branch, room: float) -> str:
    return f"{wrap(node.label, room)}\n{value_text(node.chances[-1])}"


def _bracket(start: float, length: float) -> list[float]:
    inset = min(1.5, length / 2)
    return [start + inset] * 2 + [start + length - inset] * 2
