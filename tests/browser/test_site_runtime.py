"""probmath in the site's worker: its verdicts, its loading and its limits."""

import re
from collections import Counter
from json import dumps

import pytest
from playwright.sync_api import expect

from probmath import exercise
from probmath.core.exact.work import work_limit
from probmath.live import answers
from tests.book.pages import ROOT
from tests.browser.site import Gate
from tests.browser.typed import calls

pytestmark = pytest.mark.browser

START = "00-start-here.html"
NUMBER, PROOF = (
    {"id": id, "text": exercise(id).problem.model_answer}
    for id in ("flinch-rate", "straight-from-the-axioms")
)
SLOW = {
    "text": "Given n >= 1 (whole); k >= 1 (whole)\n"
    "integral(x n C(n-1,k-1) x^(k-1) (1-x)^(n-k), x, 0, 1)\n= k/(n+1)"
}

SET_UP = """async () => {
    const { ask } = await import("./_static/runtime.js");
    const sign = Object.assign(document.createElement("p"), { id: "sign" });
    document.querySelector("article").prepend(sign);
    window.ask = (name, args, options) =>
        ask(name, args, sign, options).catch(({ kind, message }) => ({ kind, message }));
}"""


class Reader:
    def __init__(self, page, site):
        self.page, self.fetched, self.sign = page, [], page.locator("#sign")
        page.context.on("request", lambda sent: self.fetched.append(sent.url))
        page.clock.install()
        page.goto(site + START)
        page.evaluate(SET_UP)

    def begin(self, args, name="answers.mark", **options):
        self.page.evaluate("(call) => { window.asked = ask(...call) }", [name, args, options])

    def outcome(self):
        return self.page.evaluate("asked")

    def ask(self, args, name="answers.mark", **options):
        self.begin(args, name, **options)
        return self.outcome()

    def packs(self):
        return set(re.findall(r"/runtime/([\w-]+)-\w+\.pack", " ".join(self.fetched)))

    def meet(self, file, handler):
        """The next request for the file."""
        self.page.context.route(re.compile(f"/runtime/{file}"), handler, times=1)


@pytest.fixture
def reader(page, site):
    return Reader(page, site)


def without_model(verdict):
    """Which of several counterexamples z3 offers depends on what it has solved before."""
    return re.sub(r"(Take|Let) [^\"]*? this line is [-\d/]+", "A model", dumps(verdict))


def test_the_page_and_native_python_give_the_same_verdicts(reader, monkeypatch):
    # A counterexample shows a decimal if its formula is slow to find. The page counts that time
    # in steps, but here one collection of pytest's garbage can use it up.
    monkeypatch.setattr("probmath.core.proof.counterexample.work_limit", lambda _: work_limit(3))
    typed = list(calls(every=4))
    every = "Promise.all(calls.map((call) => ask('answers.mark', call, { seconds: 300 })))"
    reader.page.evaluate(f"(calls) => {{ window.asked = {every} }}", typed)
    native = [answers.mark(**call) for call in typed]
    in_page = reader.outcome()
    both = zip(typed, in_page, native, strict=True)
    assert [each for each in both if without_model(each[1]) != without_model(each[2])] == []
    statuses = Counter(verdict["status"] for verdict in in_page)
    assert statuses["right"] > 300 and statuses["wrong"] > 100 and statuses["unread"] > 10


def test_only_what_is_wanted_is_fetched(reader):
    reader.page.keyboard.press("End")
    reader.page.wait_for_load_state("networkidle")
    assert not [url for url in reader.fetched if "/runtime/" in url]
    assert reader.ask(NUMBER)["status"] == "right"
    assert reader.packs() == {"pyodide", "memory", "probmath"}
    assert reader.ask(PROOF)["status"] == "right"
    assert reader.packs() == {"pyodide", "memory", "probmath", "z3-solver"}


def test_loading_shows_a_sign_and_does_not_count_as_work(reader):
    gate = Gate()
    reader.meet("memory", gate.hold)
    reader.begin(NUMBER)
    expect(reader.page.get_by_role("status").filter(has_text="Loading the checker (")).to_have_id(
        "sign"
    )
    expect(reader.sign.locator("progress")).to_have_attribute("value", re.compile(r"0\.[1-9]"))
    reader.page.clock.fast_forward(45_000)
    gate.open()
    assert reader.outcome()["status"] == "right"
    expect(reader.sign).to_be_empty()


def test_a_long_check_is_stopped_and_one_that_waits_behind_it_works(reader):
    stopped, after = reader.page.evaluate(
        """([slow, next]) => Promise.all(
            [ask("derivations.check", slow, { seconds: 0.2 }), ask("answers.mark", next)]
        )""",
        [SLOW, NUMBER],
    )
    assert stopped["kind"] == "timeout" and "took too long" in stopped["message"]
    assert after["status"] == "right"


def cut_short(route):
    route.fulfill(body=route.fetch().body()[:-100])


def test_a_failed_load_is_no_verdict_and_can_be_tried_again(reader):
    for file, fault in [
        ("manifest", lambda route: route.abort()),
        ("worker", lambda route: route.abort()),
        ("pyodide", lambda route: route.fulfill(body="<p>Sign in to this network")),
        ("probmath", cut_short),
        ("z3", lambda route: route.abort()),
    ]:
        reader.meet(file, fault)
        failure = reader.ask(PROOF)
        assert failure["kind"] == "load" and "could not be loaded" in failure["message"], file
        expect(reader.sign).to_be_empty()
    assert reader.ask(PROOF)["status"] == "right"


def test_a_download_that_stalls_is_given_up(reader):
    held = []
    reader.meet("memory", lambda route: held.append(route))
    reader.begin(NUMBER)
    while reader.page.evaluate("Promise.race([asked, null])") is None:
        reader.page.wait_for_timeout(1000)
        reader.page.clock.fast_forward(61_000)
    assert reader.outcome()["kind"] == "load"
    for route in held:
        route.abort()


def test_an_old_browser_is_told_so(reader):
    reader.page.evaluate("delete window.DecompressionStream")
    assert "too old" in reader.ask(NUMBER)["message"]


def test_a_page_opened_from_a_file_says_why_it_cannot_mark(browser, reader):
    notice = "because this page was opened from a file"
    expect(reader.page.get_by_text(notice)).to_have_count(0)
    with browser.new_page() as page:
        page.goto((ROOT / "build" / "site" / START).as_uri())
        expect(page.get_by_text(notice)).to_be_visible()


def test_a_refused_call_leaves_the_worker_running(reader):
    failure = reader.ask({"id": "flinch-rat", "text": "1"})
    assert failure["kind"] == "input" and "flinch-rate" in failure["message"]
    assert reader.ask({"markdown": ""}, "answers.runs")["kind"] == "bug"  # not in __all__
    assert reader.ask(NUMBER)["status"] == "right"
    assert sum("/runtime/worker" in url for url in reader.fetched) == 1
