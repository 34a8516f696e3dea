"""What each kind of control offers, and how its setting is read, with no widgets.

A slider's values are exact, never the floats of a slider.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, exact, exact_expression, percent, probability

MAX_STOPS = 2001
_FINEST_CHANCE = 10**6


@dataclass(frozen=True)
class Control:
    """A slider's stops as (text, value), the index it starts at, and its label if it has one.

    A slider `of_chances` also takes typed values between its stops. One with `seconds` plays,
    and rests that long at each stop.
    """

    stops: list[tuple[str, Any]]
    start: int
    label: str | None = None
    of_chances: bool = False
    seconds: float = 0

    def read(self, typed: str) -> tuple[int, str, Any]:
        """The index, text and value that typed text asks for."""
        for index, (text, value) in enumerate(self.stops):
            if text.casefold().split() == typed.casefold().split():
                return index, text, value
        if self.of_chances:
            return self.find(probability(typed))
        wanted = _exact_if_number(typed)
        for index, (text, value) in enumerate(self.stops):
            if wanted == _exact_if_number(text):  # the reader sees the text, not the value
                return index, text, value
        return self.find(wanted)

    def find(self, wanted: Any) -> tuple[int, str, Any]:
        """The index, text and value of the stop with this value, or of a chance near a stop."""
        texts, values = zip(*self.stops, strict=True)
        if wanted in values:
            index = values.index(wanted)
            return index, texts[index], values[index]
        if not self.of_chances:
            choices = texts if len(texts) <= 12 else (*texts[:3], "…", texts[-1])
            raise InputError(f'This slider takes {", ".join(choices)}, and not "{brief(wanted)}".')
        value = exact(wanted)
        if not values[0] <= value <= values[-1]:
            raise InputError(f"This slider goes from {texts[0]} to {texts[-1]}.")
        if value.q > _FINEST_CHANCE:
            raise InputError("This slider takes up to six decimal places, as in 12.3456%.")
        nearest = min(range(len(values)), key=lambda index: abs(values[index] - value))
        text = percent(value, 4)
        return nearest, text if exact(text) == value else str(value), value


@dataclass(frozen=True)
class Choice:
    """Options as (text, value), and the index of the one that is chosen at the start."""

    stops: list[tuple[str, Any]]
    label: str
    start: int = 0


@dataclass(frozen=True)
class Tick:
    start: bool
    label: str


@dataclass(frozen=True)
class TextBox:
    start: str
    label: str


AnyControl = Control | Choice | Tick | TextBox
# What a control shows: whether it is ticked, or else its text.
Setting = bool | str


def described(name: str, spec: object) -> AnyControl:
    """The control, with its label, that one keyword of `explore` asks for."""
    label = name.replace("_", " ")
    if isinstance(spec, tuple) and len(spec) == 2 and isinstance(spec[0], str):
        label, spec = spec
    if isinstance(spec, range):
        spec = slider(spec)
    if isinstance(spec, Control):
        return replace(spec, label=spec.label or label)
    if isinstance(spec, bool):
        return Tick(spec, label)
    if isinstance(spec, str):
        return TextBox(spec, label)
    if isinstance(spec, list | dict) and spec:
        pairs = spec.items() if isinstance(spec, dict) else zip(spec, spec, strict=True)
        return Choice([(str(text), value) for text, value in pairs], label)
    raise InputError(
        f'I cannot make a control for "{name}" from {brief(spec)}. Give a chance(...), '
        "a slider(...), a range, a list of choices, True or False, or some text."
    )


def first_setting(control: AnyControl) -> Setting:
    if isinstance(control, Tick | TextBox):
        return control.start
    return control.stops[control.start][0]


def value_at(control: AnyControl, setting: Setting) -> Any:
    """What an explorer's function is given for a control that is set so."""
    if isinstance(control, Control):
        return control.read(str(setting))[2]
    return dict(control.stops)[str(setting)] if isinstance(control, Choice) else setting


def chance(
    start: object,
    low: object = 0,
    high: object = 1,
    step: object = "1%",
    *,
    label: str | None = None,
) -> Control:
    """A slider for a chance. `start` and `high` are stops even if they fall between steps."""
    first, least, most, stride = (exact(probability(v)) for v in (start, low, high, step))
    if not least <= first <= most:
        raise InputError(f"The start, {percent(first)}, is not between the slider's two ends.")
    if not stride or (most - least) / stride >= MAX_STOPS:
        raise InputError(f"A slider has up to {MAX_STOPS:,} stops: take a bigger step.")
    steps = (least + n * stride for n in range(int((most - least) / stride) + 1))
    values = sorted({first, most, *steps})
    stops = [(percent(value, 2), value) for value in values]
    return Control(stops, values.index(first), label, of_chances=True)


def slider(values: Iterable[Any], start: object = None, *, label: str | None = None) -> Control:
    """A slider over a range, a list of values, or a dict of {text: value}."""
    given = list(islice(values, MAX_STOPS + 1))
    if not 1 <= len(given) <= MAX_STOPS:
        raise InputError(f"A slider has from 1 to {MAX_STOPS:,} stops.")
    if isinstance(values, Mapping):
        stops = [(str(text), value) for text, value in values.items()]
    else:
        stops = [(_stop_text(value), _exact_if_number(value)) for value in given]
    wanted = _exact_if_number(start)
    for index, (text, value) in enumerate(stops):
        if start is None or start == text or wanted == value:
            return Control(stops, index, label)
    raise InputError(f"The start, {brief(start)}, is not one of the slider's values.")


def play(
    values: Iterable[Any], start: object = None, *, seconds: object = 0.25, label: str | None = None
) -> Control:
    """A slider with a Play button, which rests for `seconds` at each value.

    It starts at the last value, so that a stored notebook shows the finished picture.
    """
    control, rest = slider(values, start, label=label), float(exact(seconds))
    if not 0.05 <= rest <= 10:
        raise InputError(f"A player rests from 0.05 to 10 seconds a step, not {brief(seconds)}.")
    first = len(control.stops) - 1 if start is None else control.start
    return replace(control, start=first, seconds=rest)


def _exact_if_number(value: object) -> Any:
    try:
        return value if isinstance(value, int) else exact_expression(value)
    except InputError:
        return value


def _stop_text(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    return str(sp.sstr(value) if isinstance(value, sp.Basic) else value)
