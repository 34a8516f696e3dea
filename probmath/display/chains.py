"""State diagrams for small chains."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Polygon

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import probability
from probmath.display.labels import height, listing, value_text, width, wrap
from probmath.display.picture import NARROW, Picture, blank_page
from probmath.display.style import INK, MUTED, PAPER, Colors, ink_on, mix, palette

MAX_STATES = 10
_T = np.linspace(0, 1, 161)

Moves = dict[tuple[Any, Any], sp.Expr]


def states(title: str, chain: Any, *, colors: Colors = None) -> Picture:
    """A state diagram from a Chain or {state: {next state: chance}}.

    A state that leads nowhere else is absorbing: it is filled in, and its loop is left out.
    """
    steps: Mapping[Any, Any] = getattr(chain, "transitions", chain)
    names = list(dict.fromkeys([*steps, *(after for row in steps.values() for after in row)]))
    if not 1 <= len(names) <= MAX_STATES:
        raise InputError(f"A diagram can show from 1 to {MAX_STATES} states, not {len(names):,}.")
    moves: Moves = {}
    for state, row in steps.items():
        chances = {after: probability(chance) for after, chance in row.items()}
        if chances and (total := sp.cancel(sp.Add(*chances.values()))) != 1:
            raise InputError(f'The chances from "{state}" add up to {value_text(total)}, not 100%.')
        moves |= {(state, after): chance for after, chance in chances.items() if chance != 0}
    ends = [state for state in names if all(a == b for a, b in moves if a == state)]
    moves = {(a, b): chance for (a, b), chance in moves.items() if a not in ends}
    color = palette(names, colors, default=MUTED)
    told = [f"{a} to {b}: {value_text(chance)}" for (a, b), chance in moves.items()]
    told += [f"{state} is absorbing" for state in ends]
    laid_out = partial(_laid_out, title, moves, color, ends)

    def narrow() -> Picture:
        tries = [laid_out(None), *map(laid_out, range(115, 55, -10))]
        return min(tries, key=lambda picture: max(picture.width, NARROW))

    return replace(
        laid_out(None), description=f"A state diagram. {listing(told, 100)}", narrow=narrow
    )


def _laid_out(
    title: str, moves: Moves, color: dict[Any, str], ends: list[Any], reach: float | None
) -> Picture:
    """With a `reach`, the diagram runs down the page, and its states go so far to each side."""
    names = list(color)
    texts = {state: wrap(state, 70, bold=True) for state in names}
    # Points are complex numbers, so that multiplying by 1j turns a quarter circle.
    half = {
        state: complex(max(width(text, bold=True) / 2 + 8, 13), height(text) / 2 + 7)
        for state, text in texts.items()
    }
    label_room = max((width(value_text(chance)) for chance in moves.values()), default=0)
    node = 2 * complex(max(h.real for h in half.values()), max(h.imag for h in half.values()))
    centre, outward = _layout(names, moves, node, label_room, reach)
    # Arrows that run down the page have their labels side by side.
    bow = max(15, label_room / 2 + 5) if reach else 15
    curves = {
        move: _curve(move, centre, outward, half, bow * (move[::-1] in moves)) for move in moves
    }
    labels = _label_places(moves, curves)
    corners = [centre[state] + sign * half[state] for state in names for sign in (1, -1)]
    corners += [
        place + sign * (label_room / 2 + 8j) for place in labels.values() for sign in (1, -1)
    ]
    extent = np.concatenate([corners, *curves.values()])
    size = complex(np.ptp(extent.real) + 6, np.ptp(extent.imag) + 6)

    def paint(ax: Axes) -> None:
        across, down = blank_page(ax)
        left, top = extent.real.min() - 3 - (across - size.real) / 2, extent.imag.min() - 3
        ax.set(xlim=(left, left + across), ylim=(top + down, top))
        for move, curve in curves.items():
            tip = curve[-1]
            shaft = curve[np.abs(curve - tip) > 6]
            back = (shaft[-1] - tip) / abs(shaft[-1] - tip)
            head = tip + back * np.array([0, 8 + 3j, 8 - 3j])
            ax.plot(shaft.real, shaft.imag, color=MUTED, lw=1.1)
            ax.add_artist(Polygon(np.c_[head.real, head.imag], fc=MUTED, lw=0))
            box = {"fc": PAPER, "lw": 0, "pad": 1.2}
            at = labels[move]
            ax.text(at.real, at.imag, value_text(moves[move]), ha="center", va="center", bbox=box)
        for state, at in centre.items():
            fill = color[state] if state in ends else mix(color[state], PAPER, 0.9)
            corner, span = at - half[state], 2 * half[state]
            shape = FancyBboxPatch((corner.real, corner.imag), span.real, span.imag)
            shape.set(boxstyle="round,pad=0,rounding_size=11", fc=fill, ec=color[state], lw=1.2)
            ax.add_artist(shape)
            ink = ink_on(fill) if state in ends else INK
            ax.text(at.real, at.imag, texts[state], c=ink, ha="center", va="center", weight="bold")

    return Picture(title, "", paint, height=size.imag, width=size.real, kind="states")


def _layout(
    names: list[Any], moves: Moves, node: complex, label: float, reach: float | None
) -> tuple[dict[Any, complex], dict[Any, complex]]:
    """Each state's centre, and the way that its loop points: in a row if they form a path."""
    links = {frozenset(move) for move in moves if move[0] != move[1]}
    near = {state: [other for other in names if {state, other} in links] for state in names}
    row = [state for state in names if len(near[state]) <= 1][:1]
    while row and len(onward := [state for state in near[row[-1]] if state not in row]) == 1:
        row += onward
    if len(row) == len(names) and reach:
        return {s: 1j * i * (node.imag + 44) for i, s in enumerate(row)}, dict.fromkeys(row, 1)
    pitch = node.real + label + 32
    if len(row) == len(names) and pitch * (len(row) - 1) + node.real <= 620:
        pitch = max(pitch, min(400 / len(row), 150))
        return {s: complex(i * pitch) for i, s in enumerate(row)}, dict.fromkeys(row, -1j)

    def tangle(ring: list[Any]) -> tuple[int, int]:
        chords = [sorted(map(ring.index, link)) for link in links]
        crossings = sum(a < c < b < d for (a, b), (c, d) in combinations(sorted(chords), 2))
        return crossings, sum(min(b - a, len(ring) - b + a) for a, b in chords)

    ring = row if len(row) == len(names) else names
    for _ in names:
        for state in names:
            rest = [other for other in ring if other != state]
            options = ([*rest[:index], state, *rest[index:]] for index in range(len(ring)))
            ring = min(ring, *options, key=tangle)
    first = ring.index(names[0])
    turns = {s: -np.exp(2j * np.pi * (i - first) / len(ring)) for i, s in enumerate(ring)}
    wide, tall = min(130.0 + 13 * len(ring), 230), 45 + 12 * len(ring)
    if reach:
        turns = {state: 1j * turn for state, turn in turns.items()}
        wide, tall = reach, 50 + 18 * len(ring)
    ways = {
        s: t.real / abs(t.real) if abs(t.imag) < (0.1 if reach else 0.4) else 1j * np.sign(t.imag)
        for s, t in turns.items()
    }
    return {s: complex(wide * t.real, tall * t.imag) for s, t in turns.items()}, ways


def _curve(
    move: tuple[Any, Any],
    centre: dict[Any, complex],
    outward: dict[Any, complex],
    half: dict[Any, complex],
    bow: float,
) -> np.ndarray:
    """An arrow's path, from the edge of one state to the edge of the other."""
    start, end = centre[move[0]], centre[move[1]]
    if move[0] == move[1]:
        way, box = outward[move[0]], half[move[0]]
        reach = abs(way.real) * box.real + abs(way.imag) * box.imag
        path = start + way * (reach + 9 - 15 * np.exp(2j * np.pi * _T))
    else:
        aside = -1j * (end - start) / abs(end - start) * bow
        path = start + (end - start) * _T + 4 * aside * _T * (1 - _T)
    for state in move:
        offset, box = path - centre[state], half[state]
        beyond = np.maximum([abs(offset.real) - box.real + 11, abs(offset.imag) - box.imag + 11], 0)
        path = path[np.hypot(*beyond) > 12.5]
    return np.asarray(path)


def _label_places(moves: Moves, curves: dict[Any, np.ndarray]) -> dict[Any, complex]:
    """A point on each arrow for its chance, clear of the other arrows and labels."""
    places: dict[Any, complex] = {}
    for move, curve in curves.items():
        room = width(value_text(moves[move])) / 2 + 3
        if move[0] == move[1]:
            apex = curve[len(curve) // 2]
            way = (apex - curve.mean()) / abs(apex - curve.mean())
            places[move] = apex + complex(way.real * (room + 2), way.imag * 10)
            continue
        lines = np.concatenate([[np.inf], *(c for other, c in curves.items() if other != move)])
        spots = curve[(len(curve) * np.array([50, 42, 58, 34, 66, 26, 74, 18, 10])) // 100]
        clutter = [
            _count_near(lines - spot, room, 8)
            + 100 * _count_near(np.array([*places.values()]) - spot, 2 * room, 14)
            for spot in spots
        ]
        places[move] = spots[np.argmin(clutter)]
    return places


def _count_near(offsets: np.ndarray, across: float, down: float) -> int:
    return int(np.sum((abs(offsets.real) < across) & (abs(offsets.imag) < down)))
