"""Choose the settings at which an explorer is drawn for the site, and draw it at each."""

import re
import tomllib
from itertools import product
from pathlib import Path
from typing import Any

from probmath.core.exact.errors import InputError
from probmath.display.controls import (
    AnyControl,
    Choice,
    Control,
    Setting,
    TextBox,
    Tick,
    first_setting,
    value_at,
)
from probmath.display.explorer import Explorer
from probmath.display.picture import Picture
from probmath.display.tables import markdown
from tools.site import figures, run

PLANS = "site/explorers.toml"
_DEFAULT_STOPS = 11

Grid = dict[str, Any]


def plans() -> dict[str, list[Grid]]:
    return tomllib.loads((run.ROOT / PLANS).read_text("utf-8"))


def every_setting(control: AnyControl) -> list[Setting]:
    if isinstance(control, Tick):
        return [False, True]
    return [control.start] if isinstance(control, TextBox) else [text for text, _ in control.stops]


def meant(control: AnyControl, written: object) -> list[Setting]:
    """The settings that an entry of a grid stands for."""
    every = every_setting(control)
    if isinstance(written, list):
        return [setting for item in written for setting in meant(control, item)]
    if named := [setting for setting in every if setting == written]:
        return named
    if isinstance(control, TextBox):
        return [str(written)]
    if written == "all":
        return every
    if not isinstance(control, Control):
        raise ValueError(f"{PLANS}: {control.label} has no setting {written!r}")
    if span := re.fullmatch(r"(.+) to (.+?)(?: by (\d+))?", str(written)):
        first, last = (control.read(end)[0] for end in span.group(1, 2))
        return every[first : last + 1 : int(span[3] or 1)]
    index, text, _ = control.read(str(written))
    if text != every[index]:
        raise ValueError(f"{PLANS}: {control.label} has no stop at {text}")
    return [text]


def one_at_a_time(controls: dict[str, AnyControl]) -> list[Grid]:
    def thinned(every: list[Setting]) -> list[Setting]:
        steps = _DEFAULT_STOPS - 1
        return [every[round(step * (len(every) - 1) / steps)] for step in range(steps + 1)]

    return [{name: thinned(every_setting(control))} for name, control in controls.items()]


def chosen(controls: dict[str, AnyControl], grids: list[Grid] | None) -> list[dict[str, Setting]]:
    """The settings of each frame, the starting ones first.

    Each setting is also drawn alone, so that from the start no control disturbs another.
    """
    start = {name: first_setting(control) for name, control in controls.items()}
    frames = [start]
    for grid in grids or one_at_a_time(controls):
        axes = {name: meant(controls[name], written) for name, written in grid.items()}
        frames += [start | dict(zip(axes, at, strict=True)) for at in product(*axes.values())]
        frames += [start | {name: setting} for name in axes for setting in axes[name]]
    return list({tuple(frame.values()): frame for frame in frames}.values())


def drawn_at(explorer: Explorer, settings: dict[str, Setting]) -> tuple[object, ...]:
    values = {name: value_at(explorer.offered[name], at) for name, at in settings.items()}
    try:
        result = explorer.draw(**values)
    except InputError as error:
        return (str(error),)
    return result if isinstance(result, tuple) else (result,)


def write(explorer: Explorer, folder: Path) -> dict[str, Any]:
    """Each frame, and each control with only the settings that some frame has."""
    frames = []
    for settings in chosen(explorer.offered, plans().get(explorer.draw.__name__)):
        things = [thing for thing in drawn_at(explorer, settings) if thing is not None]
        notes = "\n\n".join(markdown(thing) for thing in things if not isinstance(thing, Picture))
        frame: dict[str, Any] = {"settings": settings, "notes": notes, "title": "", "picture": None}
        for picture in (thing for thing in things if isinstance(thing, Picture)):
            frame |= {"title": picture.title, "picture": figures.write(picture, folder)}
        frames.append(frame)
    controls = {
        name: _outline(control, {frame["settings"][name] for frame in frames})
        for name, control in explorer.offered.items()
    }
    return {"controls": controls, "frames": frames}


def _outline(control: AnyControl, used: set[Setting]) -> dict[str, Any]:
    every = every_setting(control)
    if isinstance(control, TextBox):
        every = sorted(used, key=lambda text: (len(str(text)), text))
    outline = {"label": control.label, "stops": [stop for stop in every if stop in used]}
    if isinstance(control, Control):
        # With fewer stops, a player rests longer at each.
        seconds = min(control.seconds * len(every) / len(used), max(control.seconds, 0.6))
        return outline | {"kind": "slider", "seconds": round(seconds, 2)}
    return outline | {"kind": "choice" if isinstance(control, Choice | TextBox) else "tick"}
