"""A Sphinx extension that lets a reader move an explorer, over frames that were drawn for it."""

import hashlib
import json
from html import escape
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from sphinx.application import Sphinx

from probmath.display.controls import AnyControl, Choice, Control, Setting, Tick
from probmath.display.explorer import Explorer
from probmath.live.html import from_markdown
from tools.site import figures, frames, run
from tools.site.controls import data, panel, show

# A notebook stores only the starting frame, so its outputs may not show that a sum has changed.
_READS = (frames.PLANS, "tools/site/figures.py", "probmath/core/chance/*.py")
FRAMES = run.Drawer(Explorer, frames.write, _READS)


def add_explorers(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    drawn = run.drawn(FRAMES, page)
    for cell in (cell for cell in notebook.cells if cell.get("id") in drawn):
        (explorer,) = drawn[cell.id]
        show(cell, html(f"explorer-{cell.id}", explorer, Path(app.outdir)))


def html(id: str, explorer: dict[str, Any], site: Path) -> str:
    """The starting frame, and the settings of the others, whose contents are written to a file."""
    outlines, drawn = explorer["controls"], explorer["frames"]
    start = drawn[0]["settings"]
    moving = {
        name: _control(outline, start[name])
        for name, outline in outlines.items()
        if len(outline["stops"]) > 1
    }
    fixed = {outlines[name]["label"]: start[name] for name in outlines if name not in moving}
    places = [[outlines[n]["stops"].index(f["settings"][n]) for n in moving] for f in drawn]
    pictures = [frame["picture"] for frame in drawn if frame["picture"]]
    narrow_below = max((picture["narrow_below"] for picture in pictures), default=0)
    contents = [_content(frame, narrow_below) for frame in drawn]
    return (
        f'<div class="explorer" id="{id}" data-places="{data(places)}" '
        f'data-frames="{_written(contents, site)}">'
        + _room(id, pictures, narrow_below)
        + panel(id, moving, typing=False)
        + '<div class="explorer-status" role="status"></div>'
        f'<div class="explorer-frame"><div class="explorer-picture">{contents[0]["picture"]}</div>'
        f'<div class="explorer-notes" aria-live="polite">{contents[0]["notes"]}</div></div>'
        f'<p class="explorer-limits">{_limits(fixed)}</p></div>'
    )


def _control(outline: dict[str, Any], start: Setting) -> AnyControl:
    label, stops = outline["label"], [(text, text) for text in outline["stops"]]
    if outline["kind"] == "tick":
        return Tick(bool(start), label)
    index = outline["stops"].index(start)
    if outline["kind"] == "choice":
        return Choice(stops, label, index)
    return Control(stops, index, label, seconds=outline["seconds"])


def _content(frame: dict[str, Any], narrow_below: int) -> dict[str, str]:
    notes = from_markdown(frame["notes"])
    if not frame["picture"]:  # its words, most often a refusal, take the picture's place
        return {"picture": f'<div class="live-result" role="alert">{notes}</div>', "notes": ""}
    # A screen reader does not say that a picture has changed.
    spoken = f'<span class="visually-hidden">{escape(frame["title"])}.</span>'
    picture = figures.html(frame["picture"] | {"narrow_below": narrow_below})
    return {"picture": picture, "notes": spoken + notes}


def _written(contents: list[dict[str, str]], site: Path) -> str:
    text = json.dumps(contents, ensure_ascii=False).encode()
    address = f"{run.FOLDER}/{hashlib.sha256(text).hexdigest()[:16]}.json"
    (site / run.FOLDER).mkdir(parents=True, exist_ok=True)
    (site / address).write_bytes(text)
    return address


def _room(id: str, pictures: list[dict[str, Any]], narrow_below: int) -> str:
    """Room for the tallest frame at any width, so that the text below never moves."""

    def rule(size: str) -> str:
        shapes = sorted({(picture[size]["width"], picture[size]["height"]) for picture in pictures})
        heights = (f"min({down}px, 100cqw * {down} / {across})" for across, down in shapes)
        return f"#{id} .explorer-picture {{height: max({', '.join(heights)})}}"

    narrow = f"@media screen and (width < {narrow_below}px) {{{rule('narrow')}}}"
    return f"<style>{rule('wide')} {narrow}</style>" if pictures else ""


def _limits(fixed: dict[str, Setting]) -> str:
    words: dict[Setting, str] = {True: "yes", False: "no"}
    held = "; ".join(f"{label}: {words.get(at, at)}" for label, at in fixed.items())
    return (
        f"<b>Fixed here:</b> {escape(held)}. " * bool(fixed)
        + "This page has pictures for chosen settings. "
        + 'In <a href="notebooks.html">the notebook</a>, every control is free.'
    )


def setup(app: Sphinx) -> dict[str, bool]:
    run.register(app, FRAMES)
    app.connect("notebook-read", add_explorers, priority=600)
    app.add_js_file("explorers.js", type="module")
    app.add_css_file("explorers.css")
    return {"parallel_read_safe": True}
