"""Each reader gets the one drawing of a figure that suits their screen, and no other."""

from io import BytesIO

import pytest
from PIL import Image

from tests.browser.site import DESKTOP, PHONE

pytestmark = pytest.mark.browser

CHAPTER = "03-flinch.html"
ADDRESSES = "all => all.map(one => new URL(one.src || one.srcset, location).href)"
FIGURES = ".book-figure img:visible"


def loaded(image):
    image.evaluate("image => image.scrollIntoView({behavior: 'instant'})")
    image.page.wait_for_function("i => i.complete && i.naturalWidth", arg=image.element_handle())
    return image.evaluate("image => image.currentSrc")


def is_dark(image):
    file = Image.open(BytesIO(image.page.request.get(loaded(image)).body()))
    return file.convert("L").getpixel((0, 0)) < 128


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_only_the_right_drawing_is_fetched_and_nothing_jumps(page, site, size, scheme):
    fetched = set()
    page.on("request", lambda sent: "/_figures/" in sent.url and fetched.add(sent.url))
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    page.goto(site + CHAPTER)
    images = page.locator(FIGURES).all()
    assert len(fetched) < len(images)
    heights = [image.bounding_box()["height"] for image in images]
    shown = {loaded(image) for image in images}
    offered = page.locator(".book-figure :is(img, source)").evaluate_all(ADDRESSES)
    assert len(set(offered)) == 4 * len(shown)
    assert fetched & set(offered) == shown
    assert [image.bounding_box()["height"] for image in images] == pytest.approx(heights, abs=1)
    for image in images:
        assert is_dark(image) == (scheme == "dark")
        assert len(image.get_attribute("alt")) > 40
        # The smallest type is 8.5 points, drawn at 160 pixels to the inch.
        assert image.evaluate("i => i.width / i.naturalWidth") * 8.5 * 160 / 72 >= 10


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_theme_switch_outranks_the_system(page, site, system):
    page.emulate_media(color_scheme=system)
    page.goto(site + CHAPTER)
    page.locator(".theme-toggle:visible").press("Enter")
    assert is_dark(page.locator(FIGURES).first) == (system == "light")


def test_a_dark_page_prints_light_figures(page, site):
    page.emulate_media(color_scheme="dark")
    page.goto(site + CHAPTER)
    page.pdf()
    page.emulate_media(media="print")
    images = page.locator(FIGURES).all()
    # Printing has fetched them, though none was ever scrolled to.
    assert all(image.evaluate("image => image.naturalWidth") for image in images)
    assert images and not any(map(is_dark, images))


def test_figures_are_right_with_no_script(browser, site):
    options = {"viewport": PHONE, "color_scheme": "dark", "java_script_enabled": False}
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(site + CHAPTER)
        shot = Image.open(BytesIO(page.locator(FIGURES).first.screenshot()))
    assert shot.convert("L").getpixel((10, 3)) < 128
    assert shot.height > shot.width  # the wide grid is twice as wide as it is tall
