"""The site's answer boxes, tallies and saved files.

Most tests put the real marker behind the page natively, which spares each the runtime's start.
"""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from probmath import exercise
from probmath.course.manifest import CHAPTERS
from probmath.course.tally import numbered
from probmath.live import answers
from tests.browser.site import DESKTOP, PHONE

pytestmark = pytest.mark.browser

START, FLINCH, YOURS = "00-start-here.html", "03-flinch.html", "your-answers.html"
VERSION_1 = Path(__file__).parent / "files" / "answers-version-1.json"
MARKUP = '</textarea><img src=x onerror="window.ran=1"> $x$ &amp; **b**'
IN_PARTS = next(entry for entry in numbered(3).values() if len(entry.solution.parts) == 3)

# A test holds replies back with `window.gate`, and makes the runtime fail with `window.failure`.
RUNTIME = """
export function warm() { window.warmed = true; }
export async function ask(name, args) {
  window.asked = (window.asked ?? 0) + 1;
  await window.gate;
  if (window.failure) throw Object.assign(new Error(window.failure.message), window.failure);
  const reply = JSON.parse(await native(name, args));
  setTimeout(() => (window.replied = (window.replied ?? 0) + 1));
  return reply;
}"""


@pytest.fixture
def reader(page, site):
    def native(name, args):
        return json.dumps(getattr(answers, name.removeprefix("answers."))(**args))

    page.context.expose_function("native", native)
    page.context.route(
        re.compile(r"_static/runtime\.js"),
        lambda route: route.fulfill(body=RUNTIME, content_type="text/javascript"),
    )
    page.goto(site + START)
    return page


class Box:
    def __init__(self, page, id="first-number"):
        self.root = page.locator(f"[data-exercise={id}]")
        self.text = self.root.get_by_label("Your answer")
        self.verdict = self.root.locator(".verdict")
        self.question = self.root.locator(".question")

    def press(self, name):
        self.root.get_by_role("button", name=name).click()

    def unfold(self, name):
        self.root.get_by_text(name, exact=True).click()
        return self.root.locator("details[open]").last

    def answer(self, text, status):
        self.text.fill(text)
        self.press("Check")
        self.stands(status)

    def stands(self, status):
        expect(self.verdict).to_have_attribute("data-status", status)


def stored(page):
    return page.evaluate("({ ...localStorage })")


def saved_file(page, place=".tally"):
    with page.expect_download() as download:
        page.locator(f"{place} .live-button", has_text="Save to a file").last.click()
    return download.value.path().read_bytes()


def load(page, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a file").click()
    named = {"name": "<i>mine.json", "mimeType": "text/plain", "buffer": data}
    chooser.value.set_files(data if isinstance(data, Path) else named)
    return page.locator(".report")


def file_of(typed, version=1):
    file = {"format": "hit-or-miss-answers", "version": version, "typed": typed}
    return json.dumps(file).encode()


def test_a_first_and_a_second_visit_with_the_real_runtime(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site + START)
    box = Box(page)
    box.answer("1/4", "wrong")
    expect(box.verdict).to_contain_text("That is the share that missed.")
    box.answer("1 - 4/16\n= 3/4", "right")
    box.press("Another one")
    tries, hits = re.findall(r"(\d+) times", box.question.inner_text())
    box.answer(f"{hits}/{tries}", "right")
    expect(box.unfold("Solution").locator(".derivation")).to_contain_text(tries)

    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.reload()
    expect(box.question).to_contain_text(f"{tries} times and hit {hits}")
    box.stands("right")
    box.press("Back to the book's")
    expect(box.text).to_have_value("1 - 4/16\n= 3/4")
    expect(box.verdict.locator(".katex")).to_be_visible()
    expect(page.locator(".total")).to_have_text("1 of 2 right")
    assert [url for url in fetched if "/runtime/" in url] == []


def test_every_exercise_has_its_box_and_its_solution(page, site):
    for chapter, entry in CHAPTERS.items():
        html = page.request.get(f"{site}{entry.name}.html").text()
        ids = [each.id for each in numbered(chapter).values()]
        assert sorted(re.findall(r'data-exercise="(.+?)"', html)) == sorted(ids)
        assert re.findall(r'data-id="(.+?)"', html) == ids
        assert "%%answer" not in re.sub("<.*?>", "", html)
        books = re.sub("<template.*?</template>", "", html, flags=re.DOTALL)
        assert len(re.findall(r"<summary>Solution</summary><p>", books)) == len(ids)


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_by_keyboard_alone(reader, size, scheme):
    reader.set_viewport_size(size)
    reader.emulate_media(color_scheme=scheme)
    box, keys = Box(reader), reader.keyboard
    expect(box.text).to_be_enabled()
    assert not reader.evaluate("window.warmed")
    reader.get_by_label("Your answer to 0.1").focus()
    assert reader.evaluate("window.warmed")
    height = box.text.bounding_box()["height"]
    keys.type("1 - 4/16\n= 1 - 1/4\n= 1 - 0.25\n= 3/4")
    assert not reader.evaluate("window.asked")
    assert box.text.bounding_box()["height"] > height + 40
    assert box.text.evaluate("box => box.scrollHeight <= box.clientHeight")
    assert box.text.evaluate("box => parseFloat(getComputedStyle(box).fontSize)") >= 16
    expect(box.text).to_have_attribute("autocapitalize", "off")
    expect(box.verdict).not_to_have_attribute("aria-live", "polite")
    keys.press("Shift+Enter")
    box.stands("right")
    expect(box.verdict).to_have_attribute("aria-live", "polite")
    keys.type("0")
    box.stands("changed")
    keys.press("Control+Enter")
    box.stands("wrong")
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    expect(box.root.get_by_text("A share is a part")).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    expect(box.question).to_contain_text("Practice 1")
    expect(box.question).to_be_focused()
    assert reader.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_line_that_just_fits_its_frame_adds_no_tab_stop(reader):
    """Chromium lets a line overrun by 1/64 px, and gives a Tab stop to whatever can scroll."""
    box = Box(reader)
    box.answer("3/4", "right")
    box.verdict.locator(".live-result").evaluate(
        """frame => {
            frame.style.boxSizing = "border-box";
            frame.style.width = "max-content";
            frame.style.width = `${frame.getBoundingClientRect().width - 1 / 64}px`;
        }"""
    )
    reader.keyboard.press("Tab")
    expect(box.root.locator("summary").first).to_be_focused()


def test_a_wide_formula_in_a_verdict_scrolls_by_itself(reader):
    reader.set_viewport_size(PHONE)
    says = [["maths", r"\frac{" + "x + " * 40 + "1}{2}"]]
    verdict = {"status": "wrong", "parts": [{"status": "wrong", "label": "", "says": says}]}
    reader.evaluate("reply => { window.native = async () => reply }", json.dumps(verdict))
    box = Box(reader)
    box.answer("x", "wrong")
    expect(box.verdict.locator(".typeset")).to_have_attribute("data-scrolls", "on")
    assert reader.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_parts_are_marked_one_by_one(reader, site):
    reader.goto(site + FLINCH)
    box = Box(reader, IN_PARTS.id)
    expect(box.text).to_have_value("a) \nb) \nc) ")
    box.press("Check")
    expect(box.verdict).to_have_text("Type your answer in the box first.")
    reader.keyboard.type("7")
    expect(box.text).to_have_value("a) 7\nb) \nc) ")
    box.answer(f"a) {IN_PARTS.solution.parts['a'].model_answer}\nb) \nc) ", "unanswered")
    expect(box.verdict.locator(".live-result")).to_contain_text(["a) Right", "b) Not ans", "c) "])
    expect(reader.locator(".legend")).to_contain_text("1 not finished")
    box.answer(IN_PARTS.problem.model_answer, "right")
    reader.goto(site + YOURS)
    expect(reader.locator(".total")).to_have_text("1 of 319 right")
    expect(reader.locator(".chapter .score").nth(3)).to_have_text(f"1 of {len(numbered(3))} right")
    reader.get_by_role("link", name=f"{IN_PARTS.title}: right").click()
    expect(box.question).to_be_in_viewport()


def test_no_version_comes_twice_until_all_have_come(reader):
    box = Box(reader, "first-formula")

    def another():
        box.press("Another one")
        return int(re.search(r"miss (\d)", box.question.inner_text())[1])

    seen = [another()]
    box.text.fill("n")
    box.press("Back to the book's")
    expect(box.question).to_contain_text("miss 4 times")
    expect(box.text).to_have_value("")
    reader.reload()
    seen += [another(), another()]
    assert sorted(seen) == [3, 5, 7]
    assert another() == seen[0]
    expect(box.text).to_have_value("n")


@pytest.mark.parametrize("meanwhile", ["typing", "turning"])
def test_a_slow_verdict_lands_only_on_its_own_answer(reader, meanwhile):
    box = Box(reader)
    reader.evaluate("void (window.gate = new Promise((open) => (window.release = open)))")
    box.text.fill("3/4")
    box.press("Check")
    if meanwhile == "turning":
        box.press("Another one")
    box.text.fill("3/4" if meanwhile == "turning" else "3/40")
    reader.evaluate("release()")
    reader.wait_for_function("window.replied")
    expect(box.verdict).to_be_empty()
    right = int(meanwhile == "turning")
    expect(reader.locator(".total")).to_have_text(f"{right} of 2 right")


def test_without_the_runtime_the_page_says_so_and_has_the_solution(page, site):
    page.context.route("**/runtime/**", lambda route: route.abort())
    page.goto(site + START)
    box = Box(page)
    box.text.fill("3/4")
    box.press("Check")
    expect(box.verdict).to_contain_text("could not be loaded")
    expect(box.root.locator(".help .katex")).to_have_count(0)
    solution = box.unfold("Solution")
    expect(solution).to_contain_text("As a decimal, that is 0.75.")
    expect(solution.locator(".katex").last).to_be_visible()
    box.press("Another one")
    expect(box.unfold("Solution")).to_contain_text("could not be loaded")


def test_a_check_that_fails_can_be_tried_again(reader):
    box = Box(reader)
    reader.evaluate("window.failure = { kind: 'timeout', message: 'Too <b>long</b>.' }")
    box.text.fill("3/4")
    box.press("Check")
    expect(box.verdict).to_have_text("Too <b>long</b>.")
    reader.evaluate("window.failure = null")
    box.press("Check")
    box.stands("right")


def test_the_page_runs_a_simulation_for_a_reader_without_python(reader, site):
    reader.goto(site + "01-one-roll.html")
    box = Box(reader, "a-total-of-three-dice")
    hint = box.unfold("Hint 2")
    for run in (1, 2):
        box.press("Run it")
        expect(hint.locator("li")).to_have_count(run)
    first, second = (line.split()[-1] for line in hint.locator("li").all_inner_texts())
    assert first != second
    assert float(first) == pytest.approx(27 / 216, abs=0.01)
    box.answer(first, "right")


def test_typed_text_stays_text(reader):
    box = Box(reader)
    box.answer(MARKUP, "unread")
    file = saved_file(reader)
    reader.evaluate("localStorage.clear()")
    reader.reload()
    load(reader, file)
    box.stands("unread")
    expect(load(reader, file_of({"answers": {"first-number": MARKUP * 2}}))).to_contain_text(MARKUP)
    reader.reload()
    expect(box.text).to_have_value(MARKUP)
    expect(box.verdict).to_contain_text("</textarea><img")
    assert reader.evaluate("!window.ran && !document.querySelector('img[src=x]')")


def test_another_editions_verdict_is_not_current(reader):
    box = Box(reader)
    box.answer("3/4", "right")

    def later_edition(route):
        html = route.fetch().text().replace('data-edition="', 'data-edition="later')
        route.fulfill(body=html, content_type="text/html")

    reader.route(f"**/{START}", later_edition)
    reader.reload()
    box.stands("earlier")
    expect(box.text).to_have_value("3/4")
    expect(reader.locator(".total")).to_have_text("0 of 2 right")
    expect(reader.locator(".remarks")).to_contain_text("marked 1 right")
    reader.get_by_role("button", name="Check 1 answer").click()
    box.stands("right")


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:-9], lambda _: "null", lambda text: text.replace('"strong"', '"script"')],
)
def test_a_damaged_verdict_is_reported_and_the_answer_is_whole(reader, damage):
    box = Box(reader)
    box.answer("3/4", "right")
    ((name, verdict),) = (pair for pair in stored(reader).items() if "verdicts" in pair[0])
    reader.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, damage(verdict)])
    reader.reload()
    expect(box.verdict).to_contain_text("is damaged")
    expect(box.text).to_have_value("3/4")
    box.press("Check")
    box.stands("right")


def test_two_tabs_keep_each_others_answers(reader, site):
    other = reader.context.new_page()
    other.goto(site + START)
    Box(reader).answer("3/4", "right")
    Box(other, "first-formula").answer("1 - 4/n", "right")
    for tab in (reader, other):
        expect(Box(tab).text).to_have_value("3/4")
        expect(Box(tab, "first-formula").text).to_have_value("1 - 4/n")
        expect(tab.locator(".total")).to_have_text("2 of 2 right")


def test_another_copy_on_the_same_host_has_its_own_answers(reader, site):
    Box(reader).text.fill("3/4")

    # Not route.fetch: one that is under way when this test ends fails the next test.
    def from_the_original(route):
        route.continue_(url=route.request.url.replace("/fork/", "/"))

    reader.route("**/fork/**", from_the_original)
    reader.goto(f"{site}fork/{START}")
    expect(Box(reader).text).to_be_enabled()
    expect(Box(reader).text).to_have_value("")
    Box(reader).text.fill("1/4")
    assert sorted(stored(reader)[name] for name in stored(reader) if "typed" in name) == [
        "1/4",
        "3/4",
    ]


# Furo's own script is spared, since it lets the error escape. It then only forgets the theme.
BLOCK = """const real = localStorage; Object.defineProperty(window, "localStorage", { get() {
  if (!new Error().stack.includes("store.js")) return real;
  throw new DOMException("Access is denied", "SecurityError"); } })"""
FILL = """for (let size = 2 ** 23, n = 0; size >= 1; n++) {
  try { localStorage.setItem(n, "x".repeat(size)); } catch { size /= 2; } }"""


@pytest.mark.parametrize(("script", "cause"), [(BLOCK, "does not let"), (FILL, "is full")])
def test_without_storage_the_page_says_so_and_still_works(reader, script, cause):
    reader.add_init_script(script)
    reader.reload()
    box = Box(reader)
    box.answer("3/4", "right")
    expect(box.root.get_by_role("alert")).to_contain_text(cause)
    expect(reader.locator(".total")).to_have_text("1 of 2 right")
    typed = json.loads(saved_file(reader, ".exercise"))["typed"]
    assert typed == {"answers": {"first-number": "3/4"}}


@pytest.mark.parametrize(
    "resave", [lambda data: data, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")]
)
def test_a_version_1_file_opens_and_is_saved_again_whole(reader, site, resave):
    reader.goto(site + YOURS)
    expect(load(reader, resave(VERSION_1.read_bytes()))).to_have_text("Loaded 5 answers.")
    expect(reader.locator(".legend")).to_contain_text(re.compile("1 right.*1 not yet.*317 to do"))
    expect(reader.locator(".remarks")).to_contain_text("1 answer from other editions")
    assert json.loads(saved_file(reader))["typed"] == json.loads(VERSION_1.read_bytes())["typed"]
    reader.goto(site + START)
    box = Box(reader)
    expect(box.text).to_have_value("1 - 4/16\n= 3/4")
    box.press("Another one")
    expect(box.question).to_contain_text(exercise("first-number", 1).question)
    expect(box.text).to_have_value("½ # à peu près")


def test_loading_keeps_a_different_answer_until_the_reader_swaps_it(reader):
    box = Box(reader)
    box.answer("75%", "right")
    file = file_of({"answers": {"first-number": "1/4", "first-formula": "1 - 4/n"}})
    report = load(reader, file)
    expect(report).to_contain_text("Loaded 1 answer. The file differs on 1")
    expect(box.text).to_have_value("75%")
    for kept, other in [("1/4", "75%"), ("75%", "1/4")]:
        report.get_by_role("button", name="Swap").click()
        expect(box.text).to_have_value(kept)
        expect(report.locator("pre")).to_have_text([kept, other])
    expect(reader.locator(".total")).to_have_text("2 of 2 right")


def test_a_bad_file_is_refused_with_its_cause_and_nothing_changes(reader, tmp_path):
    Box(reader).answer("3/4", "right")
    before, good = stored(reader), VERSION_1.read_bytes()
    huge = tmp_path / "<i>mine.json"
    huge.write_bytes(good + b" " * 20_000_000)
    for data, cause in [
        (b"", "It is empty"),
        (good[:-40], "cut short"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a file of answers"),
        (good.replace(b"4/n", b"4\xff"), "damaged"),
        (b'{"cells": [], "nbformat": 4}', "not a file of answers"),
        (file_of({}, version=2), "newer edition"),
        (file_of({}, version="1"), "no format version"),
        (file_of(None), "answers are missing"),
        (file_of({"answers": {"first-formula": "n", "z": 5}}), 'damaged, at "answers: z"'),
        (file_of({"answers": dict.fromkeys(range(10_001), "1")}), "too many"),
        (huge, "over 20 MB"),
    ]:
        report = load(reader, data)
        expect(report).to_contain_text(cause)
        expect(report).to_contain_text("<i>mine.json was not loaded")
        assert stored(reader) == before
