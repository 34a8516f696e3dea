"""A finished picture, recoloured for a dark page. Nothing is drawn again."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image
from scipy.interpolate import LinearNDInterpolator
from scipy.spatial.distance import cdist

from probmath.display.style import HIT, INK, MISS, MUTED, NEUTRAL, PAPER, RULE, SERIES, mix

# Greys turn over. A colour keeps its hue, since the prose calls it by name.
DARK = {
    PAPER: "#131416",
    RULE: "#2d3137",
    mix(NEUTRAL, PAPER, 0.5): "#50575f",
    NEUTRAL: "#6b737d",
    MUTED: "#aab2bb",
    SERIES["black"]: "#ccd1d8",
    INK: "#eef0f2",
    "#000000": "#ffffff",
    HIT: "#3597e0",
    MISS: "#ec7223",
    SERIES["green"]: "#1cb090",
    SERIES["purple"]: "#b572d6",
    SERIES["gold"]: "#e6b325",
    SERIES["sky"]: "#9bd5f7",
    SERIES["pink"]: "#f2a5c8",
}
# Light in both themes, so the text on them stays dark.
_BRIGHT = [SERIES[name] for name in ("gold", "sky", "pink")]
_STEPS = np.linspace(0, 1, 16)[:, None]


def few_colours(image: Image.Image) -> Image.Image:
    """The picture with a palette, in which its commonest colours are exact.

    Pillow's own choice would shift the paper's colour, and take several times as long.
    """
    pixels = np.asarray(image.convert("RGBX")).view(np.uint32).ravel()
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    lengths = np.diff(starts, append=len(pixels))
    packed, of_run = np.unique(pixels[starts], return_inverse=True)
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3]
    commonest = colours[np.argsort(-np.bincount(of_run, lengths), kind="stable")[:48]]
    others = Image.fromarray(colours[None]).quantize(80).getpalette() or []
    palette = np.vstack([commonest, np.reshape(others, (-1, 3))]).astype(np.uint8)
    nearest = cdist(colours, palette).argmin(axis=1).astype(np.uint8)
    few = Image.fromarray(np.repeat(nearest[of_run], lengths).reshape(image.height, image.width))
    few.putpalette(palette.tobytes())
    few.info = image.info
    return few


def darken(image: Image.Image) -> Image.Image:
    """The image, which `few_colours` made of a rendered picture, with another palette."""
    light = np.reshape(image.getpalette() or [], (-1, 3)) / 255
    palette, was, pixels = _recolouring()(light), np.asarray(image), np.array(image)
    for fill in _BRIGHT:
        to_ink = np.subtract(to_rgb(INK), to_rgb(fill))
        inked = (light - to_rgb(fill)) @ to_ink / (to_ink @ to_ink)
        on_fill = _near(light, to_rgb(fill) + inked[:, None] * to_ink)
        shade = len(palette) + np.rint(inked.clip(0, 1) * (len(_STEPS) - 1))
        palette = np.vstack([palette, _blend(DARK[fill], DARK[PAPER], _STEPS)])
        is_fill = _near(light, to_rgb(fill))
        for left, top, right, bottom in image.info["inked"]:
            box = np.s_[top:bottom, left:right]
            if is_fill[was[box]].sum() > 0.4 * was[box].size:
                pixels[box] = np.where(on_fill[was[box]], shade[was[box]], pixels[box])
    dark = Image.fromarray(pixels)
    dark.putpalette(np.rint(255 * palette.clip(0, 1)).astype(np.uint8).tobytes())
    return dark


@cache
def _recolouring() -> LinearNDInterpolator:
    """A blend of two colours, such as a tint or a smoothed edge, becomes that of their twins."""
    shares = np.linspace(0, 1, 9)[1:-1, None]
    hues = [color for color in DARK if np.ptp(to_rgb(color)) > 0.2]
    blends = [(hue, end) for hue in hues for end in (PAPER, INK) if hue != SERIES["sky"]]
    # Corners beyond every real colour, so that a one-off's own colours have twins too.
    corners = np.array([*product((-0.3, 1.3), repeat=3)])
    turned = corners + 1 - (corners.min(axis=1) + corners.max(axis=1))[:, None]
    light: list[Any] = [corners, *map(to_rgb, DARK), *(_blend(a, b, shares) for a, b in blends)]
    dark: list[Any] = [turned, *map(to_rgb, DARK.values())]
    # The eye loses a faint colour sooner on black than on white, so tints keep more of it.
    dark += [_blend(DARK[a], DARK[b], shares ** (1.3 if b == PAPER else 1)) for a, b in blends]
    return LinearNDInterpolator(np.vstack(light), np.vstack(dark))


def _blend(start: str, end: str, shares: np.ndarray) -> np.ndarray:
    return np.asarray((1 - shares) * to_rgb(start) + shares * to_rgb(end))


def _near(colours: np.ndarray, target: object) -> np.ndarray:
    return np.asarray(np.linalg.norm(colours - np.asarray(target), axis=1) < 0.12)
