"""The site's explorers and calculators, moved as a reader moves them."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from probmath.live.html import from_markdown
from tests.book.pages import ROOT
from tests.browser.site import DESKTOP, PHONE, Gate
from tests.display.calculators import HARDER, HIT, KNOCKOUT, VISIT, in_a_notebook, set_widgets

pytestmark = pytest.mark.browser

FRAMES = "**/_figures/*.png"


def open_explorer(page, address):
    page.goto(address)
    explorer = page.locator(".explorer").first
    explorer.scroll_into_view_if_needed()
    page.wait_for_load_state("networkidle")
    return explorer


def shows(explorer, title):
    expect(explorer.locator("img:visible")).to_have_attribute("alt", re.compile(re.escape(title)))
    expect(explorer.locator(".explorer-frame")).not_to_have_attribute("aria-busy", "true")


def press(control, key, times):
    for _ in range(times):
        control.press(key)


def test_chapter_3s_prompts_can_be_followed_by_keyboard(page, site):
    fetched = []
    page.on("request", lambda sent: fetched.append(sent.url))
    explorer = open_explorer(page, site + "03-flinch.html")
    shows(explorer, "84.1%")
    assert not [url for url in fetched if url.endswith(".json") or "/runtime/" in url]
    flinch = explorer.get_by_label("flinch chance")
    press(flinch, "ArrowLeft", 3)
    expect(flinch).to_have_attribute("aria-valuetext", "30%")
    shows(explorer, "61.5%")  # 0.285 / (0.285 + 0.715 / 4)
    explorer.get_by_label("their accuracy").press("End")
    press(flinch, "ArrowLeft", 2)
    shows(explorer, "has chance 50%")  # 0.2 against 0.8 / 4
    explorer.get_by_label("status").select_option("confusion")
    shows(explorer, "has chance 33.3%")  # 0.2 against 0.8 / 2


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_dragging_moves_nothing_else_and_never_shows_a_blank(page, site, size, theme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    explorer = open_explorer(page, site + "03-flinch.html")
    explorer.evaluate(
        """root => {
            window.seen = new Set();
            const look = () => {
                const image = [...root.querySelectorAll("img")].find(i => i.checkVisibility());
                const theme = image.parentNode.className;
                seen.add([root.offsetHeight, image.naturalWidth > 0, image.width, theme].join());
                requestAnimationFrame(look);
            };
            look();
        }"""
    )
    slider = explorer.get_by_label("flinch chance")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    for end, title in [(0, "has chance 0%"), (box["width"], "has chance 98.7%")]:
        page.mouse.move(box["x"] + end, box["y"] + box["height"] / 2, steps=12)
        shows(explorer, title)
    page.mouse.up()
    (seen,) = page.evaluate("[...seen]")
    assert ",true," in seen and seen.endswith(theme)
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_a_late_frame_is_ignored_and_a_lost_one_is_said(page, site):
    explorer = open_explorer(page, site + "03-flinch.html")
    flinch, gate = explorer.get_by_label("flinch chance"), Gate()
    start = explorer.locator("img:visible").evaluate("image => image.currentSrc")
    page.route(FRAMES, lambda got: got.continue_() if got.request.url == start else gate.hold(got))
    flinch.press("Home")
    expect(explorer.locator(".explorer-frame")).to_have_attribute("aria-busy", "true")
    with page.expect_request(FRAMES):
        flinch.press("ArrowRight")
    flinch.fill("7")  # back to 60%, which is not held up
    shows(explorer, "84.1%")
    gate.open()
    page.wait_for_timeout(300)
    shows(explorer, "84.1%")

    page.unroute(FRAMES)
    page.route(FRAMES, lambda route: route.abort())
    explorer.get_by_label("status").select_option("confusion")
    expect(explorer).to_contain_text("could not be fetched")
    expect(explorer.locator("img:visible")).to_have_count(0)
    page.unroute(FRAMES)
    explorer.get_by_role("button", name="Try again").click()
    shows(explorer, "72.6%")  # 0.57 / (0.57 + 0.43 / 2)


def test_a_control_that_gives_way_or_is_fixed_is_named(page, site):
    explorer = open_explorer(page, site + "04-stages.html")
    expect(explorer).to_contain_text("Fixed here: their accuracy: 95%; flinch chance: 60%.")
    infatuation, stage = explorer.get_by_label("infatuation"), explorer.get_by_label("stage")
    infatuation.check()
    stage.press("End")
    expect(explorer).to_contain_text("this also changed: infatuation")
    expect(infatuation).not_to_be_checked()
    shows(explorer, "You hit on 32.3%")  # 0.43 × 0.75, with no miss
    stage.press("Home")
    expect(infatuation).to_be_checked()
    explorer.get_by_label("confusion").check()
    expect(explorer.locator(".explorer-notes .katex").first).to_be_visible()


def test_a_player_plays_pauses_and_stops_at_the_end(page, site):
    page.clock.install(time=0)
    explorer = open_explorer(page, site + "20-timing-a-guard.html")
    bins, button = explorer.get_by_label("bins"), explorer.get_by_role("button")
    page.clock.pause_at(3600)  # or a slow machine reaches the end before it can press Pause
    button.click()
    expect(button).to_have_text("Pause")
    expect(bins).not_to_have_attribute("aria-valuetext", "40")
    button.click()
    paused = bins.input_value()
    page.clock.resume()
    page.wait_for_timeout(2000)
    assert bins.input_value() == paused
    button.press("Enter")
    expect(bins).to_have_attribute("aria-valuetext", "40")
    expect(button).to_have_text("Play")
    expect(explorer).to_contain_text("The tallest bar holds 5.0%")


def test_every_frame_can_be_reached_and_no_page_says_to_run_its_cells(page, site):
    pages = [path.read_text("utf-8") for path in (ROOT / "build" / "site").glob("*.html")]
    assert not any("To move the controls" in html for html in pages)
    explorers = [places for html in pages for places in re.findall('data-places="(.*?)"', html)]
    page.goto(site + "03-flinch.html")
    unreached = page.evaluate(
        """async explorers => {
            const { destination } = await import("./_static/places.js");
            return explorers.map(JSON.parse).flatMap(places => {
                const reached = new Set([places[0]]);
                const stops = places[0].map((_, axis) => new Set(places.map(at => at[axis])));
                for (const here of reached)
                    stops.forEach((each, axis) => each.forEach(stop => reached.add(destination(
                        places, here, axis, stop, { skipping: "nearest", touched: [] }))));
                return places.filter(place => !reached.has(place));
            });
        }""",
        explorers,
    )
    assert explorers and unreached == []


def set_controls(calculator, settings):
    for name, setting in settings.items():
        row = calculator.locator(f"[data-name={name}]")
        if isinstance(setting, bool):
            row.get_by_role("checkbox").set_checked(setting)
        elif row.locator("select").count():
            row.locator("select").select_option(setting)
        else:
            row.get_by_role("textbox").fill(setting)
            row.get_by_role("textbox").press("Enter")


def agrees(calculator, widgets):
    result = calculator.locator(".calculator-result")
    expect(result).not_to_have_attribute("aria-busy", "true")
    words = unescape(re.sub("<.*?>", "", from_markdown(widgets._markdown)))
    assert result.text_content().split() == words.split()


def test_the_page_and_the_notebook_agree_on_every_calculator(page, site):
    page.goto(site + "C-calculators.html")
    calculators, widgets = page.locator(".calculator").all(), in_a_notebook()
    for calculator, expected in zip(calculators, widgets, strict=True):
        agrees(calculator, expected)
    assert page.workers == []
    for number, settings in VISIT:
        set_controls(calculators[number], settings)
        set_widgets(widgets[number], settings)
        for changed in {number, HARDER} if number == KNOCKOUT else {number}:
            agrees(calculators[changed], widgets[changed])


def test_a_calculator_gives_advice_and_computes_only_the_latest(page, site):
    page.set_viewport_size(PHONE)
    page.add_init_script(
        """window.asked = [];
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (sent) {
            asked.push(sent.name);
            post.call(this, sent);
        };"""
    )
    page.goto(site + "C-calculators.html")
    hit, knockout = (page.locator(".calculator").nth(number) for number in (HIT, KNOCKOUT))
    result, handle = hit.locator(".calculator-result"), hit.get_by_role("slider").first
    gate = Gate()
    page.route("**/runtime/manifest.json", gate.hold)
    press(handle, "ArrowRight", 10)
    expect(result).to_have_attribute("aria-busy", "true")
    gate.open()
    expect(result).to_have_attribute("aria-busy", "false")
    expect(result.get_by_role("row", name="you hit")).to_contain_text("90%")
    assert page.evaluate("asked").count("calculators.calculate") == 2  # the first and the last

    hit.get_by_role("textbox").first.fill("95")
    expect(hit).to_contain_text("Press Enter")
    expect(result).to_have_attribute("aria-busy", "true")
    page.keyboard.press("Enter")
    expect(hit).to_contain_text(re.compile(r"did you mean 95%\?.*It is still 90%\."))
    expect(result).to_have_attribute("aria-busy", "false")
    set_controls(hit, {"accuracy": "0.955"})
    expect(handle).to_have_attribute("aria-valuetext", "95.5%")

    set_controls(knockout, {"types": "<b>Fire"})
    expect(knockout.locator(".advice")).to_contain_text("There is no type")
    expect(knockout.locator(".advice")).to_be_in_viewport()
    hit.get_by_role("textbox").first.fill("<b>9</b>")
    page.keyboard.press("Enter")
    expect(hit).to_contain_text("<b>9")
    assert page.locator(".calculator b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_without_the_runtime_a_calculator_says_so_and_hides_its_old_result(page, site):
    page.route("**/runtime/**", lambda route: route.abort())
    page.goto(site + "C-calculators.html")
    hit = page.locator(".calculator").first
    hit.get_by_label("You are paralysed").check()
    expect(hit).to_contain_text("could not be loaded")
    expect(hit.get_by_role("table")).to_be_hidden()
    page.unroute("**/runtime/**")
    hit.get_by_role("button", name="Try again").click()
    expect(hit.get_by_role("row", name="you hit")).to_contain_text("60%")
