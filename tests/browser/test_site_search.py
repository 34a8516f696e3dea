"""Search gives the section that defines a term first."""

import re

import pytest

from tests.browser.site import PHONE

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

# A query, and the chapter and the start of the heading that should come first. Model-labelled.
DEFINED = {
    "Bayes": "3 Bayes’ rule: why",
    "bayes theorem": "3 Bayes’ rule: why",
    "variance": "8 Variance: the mean",
    "sample space": "1 Outcomes and events",
    "disjoint": "1 Disjoint events",
    "independence": "2 Independence: rolls",
    "conditional probability": "3 Conditional probability",
    "posterior": "3 Bayes’ rule: why",
    "inclusion exclusion": "5 Inclusion-exclusion",
    "logarithms": "6 Logarithms count",
    "optimization": "6 Optimisation",
    "expectation": "8 Expectation",
    "standard deviation": "8 Variance: the mean",
    "binomial": "9 The number of hits is binomial",
    "binomial theorem": "9 The binomial’s total",
    "geometric": "10 The geometric distribution",
    "memoryless": "10 Memorylessness",
    "Markov chains": "14 Markov chains",
    "Markov's inequality": "16 Markov’s inequality",
    "covariance": "15 Covariance",
    "CHEBYSHEV": "16 Chebyshev’s inequality",
    "central limit theorem": "16 The central limit theorem",
    "Poisson": "17 The Poisson distribution",
    "Poisson process": "23 The Poisson process",
    "p value": "18 A first look at tests",
    "martingale": "27 Optional stopping",
    "hypergeo": "9 A random team",
    "model": "4 Models and floors",
    "expected value": "8 Expectation",
    "birthday paradox": "9 The birthday problem",
    "CLT": "16 The central limit theorem",
    "paralysis": "2 ",
}


def search(page, query):
    """The first result."""
    page.get_by_label("Search the book").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator("#search-status")).to_contain_text(f"for “{query}”")
    return page.locator("#search-results li").first


def misplaced(page, expected):
    wrong = {}
    for query, place in expected.items():
        first = search(page, query)
        found = first.inner_text() if first.count() else ""
        if not re.sub(r"\. .*\n", " ", found, count=1).startswith(place):
            wrong[query] = found[:90]
    return wrong


def test_the_defining_section_comes_first(page, site):
    page.goto(f"{site}search.html")
    assert misplaced(page, DEFINED) == {}


def test_a_result_has_the_definition_and_opens_at_its_section(page, site):
    page.goto(site)
    page.get_by_placeholder("Search").fill("variance")
    page.keyboard.press("Enter")
    first = page.locator("#search-results li").first
    expect(first).to_contain_text("Var(X) = E[(X−μ)^2]")
    page.set_viewport_size(PHONE)
    first.get_by_role("link").press("Enter")
    expect(page.locator("section:target > h2")).to_contain_text("Variance: the mean says nothing")
    expect(page.locator("section:target > h2")).to_be_in_viewport()
    page.go_back()
    expect(first).to_contain_text("Variance: the mean says nothing")


def test_words_that_are_not_terms_are_found_in_prose_and_in_questions(page, site):
    page.goto(f"{site}search.html")
    expect(search(page, "Pokemon")).to_contain_text(re.compile("^1. One roll.*Pokémon battle"))
    expect(search(page, "Pushkin")).to_contain_text("14. Duels")
    expect(search(page, "Monty Hall")).to_contain_text("The host opens a door")
    expect(search(page, "dart")).to_contain_text("28.10")


def test_more_results_follow_and_no_excerpt_has_tex(page, site):
    page.goto(f"{site}search.html")
    search(page, "chance")
    results = page.locator("#search-results li")
    for shown in (20, 30):
        page.get_by_role("button", name="More").press("Enter")
        expect(results).to_have_count(shown)
    expect(results.nth(20).get_by_role("link")).to_be_focused()
    listed = page.request.get(f"{site}_search/sections.json").json()
    excerpts = [text for one in listed for text in (one.get("opening", ""), *one["terms"].values())]
    assert [
        text for text in excerpts + results.all_inner_texts() if re.search(r"[\\$]", text)
    ] == []


@pytest.mark.parametrize("query", ["zxqv", "<img src=zxqv onerror=zxqv>", "((("])
def test_nonsense_finds_nothing_and_stays_text(page, site, query):
    page.goto(f"{site}search.html")
    expect(search(page, query)).to_have_count(0)
    expect(page.locator("#search-status")).to_have_text(f"Nothing found for “{query}”")


def test_a_search_that_cannot_load_says_so_and_then_recovers(page, site):
    page.route("**/sections.json", lambda route: route.abort(), times=1)
    page.goto(f"{site}search.html?q=odds")
    expect(page.locator("#search-status")).to_contain_text("could not load")
    expect(search(page, "odds")).to_contain_text("3. Flinch")
