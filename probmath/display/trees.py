"""Probability trees, from nested dicts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes
from matplotlib.collections import CircleCollection, LineCollection

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import probability
from probmath.display.labels import LINE, height, listing, real, value_text, width, wrap
from probmath.display.picture import NARROW, Picture, blank_page
from probmath.display.style import (
    INK,
    MUTED,
    NEUTRAL,
    Colors,
    ink_for,
    palette,
)

MAX_DEPTH, MAX_LEAVES = 5, 40
_WIDEST, _INDENT = 560, 16


@dataclass(frozen=True, eq=False)
class Branch:
    path: tuple[str, ...]
    chances: tuple[sp.Expr, ...]
    children: list["Branch"]

    @property
    def label(self) -> str:
        return self.path[-1]

    @property
    def product(self) -> sp.Expr:
        return sp.Mul(*self.chances)

    @property
    def working(self) -> str:
        texts = [f"({value_text(c)})" if c.is_Add else value_text(c) for c in self.chances]
        return " × ".join(texts) if len(texts) > 1 else ""

    def walk(self) -> Iterator["Branch"]:
        for child in self.children:
            yield child
            yield from child.walk()

    def leaves(self) -> list["Branch"]:
        return [branch for branch in self.walk() if not branch.children]

    def __str__(self) -> str:
        working = f"{self.working} = " if self.working else ""
        return f"{', '.join(self.path)}: {working}{value_text(self.product)}"


def tree(title: str, branches: Mapping[str, Any], *, colors: Colors = None) -> Picture:
    """A probability tree. Each label has a chance, or a pair: (chance, what can follow)."""
    root = grow(branches)
    color = palette((node.label for node in root.walk()), colors, default=NEUTRAL)
    depth = max(len(leaf.path) for leaf in root.leaves())

    def narrow() -> Picture:
        tries = (_branching(title, root, color, room, narrow=True) for room in (150, 85, 65, 50))
        fitting = (picture for picture in tries if picture.width <= NARROW)
        return next(fitting, None) or _indented(title, root, color)

    description = f"A probability tree. {listing([str(leaf) for leaf in root.leaves()])}"
    wide = _branching(title, root, color, 150 if depth < 3 else 85, narrow=False)
    return replace(wide, description=description, narrow=narrow)


def _branching(
    title: str, root: Branch, color: dict[str, str], name_room: float, narrow: bool
) -> Picture:
    """A column to each level. If `narrow`, a leaf's multiplication goes over its product."""
    nodes, leaves = list(root.walk()), root.leaves()
    depth, fork = max(len(leaf.path) for leaf in leaves), 14 if narrow else 24
    names = {node: wrap(node.label, name_room, bold=True) for node in nodes}
    columns = [0.0] * depth
    for node in nodes:
        needed = max(width(names[node], bold=True), width(value_text(node.chances[-1])))
        columns[len(node.path) - 1] = max(columns[len(node.path) - 1], needed + fork + 10)
    results = 14 + max(width(value_text(leaf.product), bold=True) for leaf in leaves)
    working = 10 + max(width(f"{leaf.working} =") for leaf in leaves)
    if narrow and depth > 1:
        results, working = max(results + 10, working - 14), 0
    elif depth == 1 or sum(columns) + working + results > _WIDEST:
        working = 0
    natural = sum(columns) + working + results + 6
    above = max(height(name) for name in names.values()) + 4
    row = above + 25

    def paint(ax: Axes) -> None:
        across, _ = blank_page(ax)
        slack = min((across - natural) / depth, 45)
        edges = np.cumsum([(across - natural - slack * depth) / 2 + 3, *np.add(columns, slack)])
        ease = np.linspace(0, 1, 16)

        def level(node: Branch) -> float:
            if node.children:
                return (level(node.children[0]) + level(node.children[-1])) / 2
            return above + row * leaves.index(node)

        limbs, tones, weights, joints = [], [], [], [(edges[0], level(root))]
        for parent in (root, *nodes):
            for node in parent.children:
                start, end = edges[len(parent.path) : len(parent.path) + 2]
                y0, y, bend = level(parent), level(node), fork + slack / 2
                tone, ink = color[node.label], ink_for(color[node.label])
                curve = np.c_[start + bend * ease, y0 + (y - y0) * ease**2 * (3 - 2 * ease)]
                limbs.append(np.vstack([curve, (end, y)]))
                tones.append(tone)
                weights.append(_weight(node))
                middle = (start + bend + end) / 2 - 2
                name_ink = INK if tone == NEUTRAL else ink
                ax.text(middle, y - 6, names[node], ha="center", color=name_ink, weight="bold")
                ax.text(middle, y + 13, value_text(node.chances[-1]), ha="center", color=MUTED)
                joints.append((end, y))
                if node.children:
                    continue
                product, equals = value_text(node.product), edges[-1] + working + 6
                if narrow and node.working:
                    ax.text(equals + 2, y - 3, node.working, color=MUTED)
                    product, y = f"= {product}", y + 6
                text = f"{node.working} =" if working and node.working else ""
                if (gap := equals - width(text) - 6) > end + 20:
                    ax.plot(
                        [end + 7, gap], [level(node)] * 2, ls=(0, (1, 3)), lw=0.8, color=NEUTRAL
                    )
                ax.text(equals, y + 3.3, text, ha="right", color=MUTED)
                ax.text(equals + 4, y + 3.3, product, color=ink, weight="bold")
        ax.add_collection(LineCollection(limbs, colors=tones, linewidths=weights), autolim=False)
        fills = [INK if n.children else color[n.label] for p in (root, *nodes) for n in p.children]
        dots = CircleCollection([38], offsets=joints, offset_transform=ax.transData, zorder=3)
        ax.add_collection(dots, autolim=False).set(facecolor=[INK, *fills], clip_on=False)

    return Picture(title, "", paint, height=row * len(leaves) - 6, width=natural, kind="tree")


def _indented(title: str, root: Branch, color: dict[str, str]) -> Picture:
    """A row to each branch, under its parent and further in, for a tree too deep to spread."""
    nodes = list(root.walk())
    starts = {node: 3.0 + _INDENT * len(node.path) for node in (root, *nodes)}
    names, workings, levels, down = {}, {}, {root: 4.0}, 22.0
    for node in nodes:
        room = NARROW - starts[node] - 20
        names[node] = wrap(node.label, room - width(value_text(node.chances[-1])), bold=True)
        levels[node], down = down, down + height(names[node]) + 8
        if node.working and not node.children:
            room -= width(f"= {value_text(node.product)}", bold=True) - 6
            workings[node] = wrap(node.working, room)
            down += height(workings[node])

    def paint(ax: Axes) -> None:
        blank_page(ax)
        ax.plot(starts[root], levels[root], "o", c=INK, ms=6, clip_on=False)
        turn = np.linspace(0, np.pi / 2, 9)
        for parent in (root, *nodes):
            for node in reversed(parent.children):
                x, y, tone = starts[node], levels[node], color[node.label]
                xs = [starts[parent], *(starts[parent] + 9 - 9 * np.cos(turn)), x]
                ys = [levels[parent], *(y - 9 + 9 * np.sin(turn)), y]
                ax.plot(xs, ys, c=tone, lw=_weight(node))
                ax.plot(x, y, "o", c=INK if node.children else tone, ms=6, zorder=3)
                name, ink = names[node], ink_for(tone)
                line = y + 3.3 + height(name) - LINE
                ax.text(x + 8, line, name, color=INK if tone == NEUTRAL else ink, weight="bold")
                after = x + 14 + width(name, bold=True)
                chance = value_text(node.chances[-1])
                if node in workings or node.children:
                    ax.text(after, line, chance, color=MUTED)
                else:
                    ax.text(after, line, chance, color=ink, weight="bold")
                if node in workings:
                    line += height(workings[node]) + 1
                    ax.text(x + 8, line, workings[node], color=MUTED)
                    after = x + 12 + width(workings[node])
                    ax.text(after, line, f"= {value_text(node.product)}", color=ink, weight="bold")

    return Picture(title, "", paint, height=down - 10, kind="tree")


def _weight(node: Branch) -> float:
    """A limb is thicker the more chance flows along it."""
    return 0.9 + 3 * (real(node.product) if node.product.is_number else 0.2)


def grow(branches: Mapping[str, Any]) -> Branch:
    def fork(options: object, path: tuple[str, ...], chances: tuple[sp.Expr, ...]) -> Branch:
        if not isinstance(options, Mapping):
            raise InputError('Write branches as a dict, like {"hit": "80%", "miss": "20%"}.')
        if options and len(path) == MAX_DEPTH:
            raise InputError(f"A tree is drawn up to {MAX_DEPTH} levels deep.")
        children = []
        for label, value in options.items():
            chance, then = value if isinstance(value, tuple | list) else (value, {})
            children.append(fork(then, (*path, str(label)), (*chances, probability(chance))))
        total = sp.cancel(sp.Add(*(child.chances[-1] for child in children)))
        if (children or not path) and total != 1:
            where = f'after "{path[-1]}"' if path else "at the start"
            raise InputError(f"The chances {where} add up to {value_text(total)}, not 100%.")
        return Branch(path, chances, children)

    root = fork(branches, (), ())
    if len(root.leaves()) > MAX_LEAVES:
        raise InputError(f"A tree is drawn with up to {MAX_LEAVES} paths.")
    return root
