from itertools import pairwise, product

import pytest
import sympy as sp

from probmath.games import gen2
from probmath.games.gen2 import Battler

FULL = Battler(max_hp=160)  # a sixteenth is 10, and an eighth is 20


def losses(rules, turns, start=FULL, **events):
    history = gen2.hp_by_turn(start, turns, rules, **events)
    return [before - after for before, after in pairwise(history)]


@pytest.mark.parametrize(
    ("events", "guide", "cartridge"),
    [
        ({"toxic": 1}, [10, 20, 30, 40], [10, 20, 30, 40]),
        ({"toxic": 1, "leech_seed": 3}, [10, 20, 60, 70], [10, 20, 50, 60]),
        ({"leech_seed": 1, "toxic": 2}, [20, 20, 40, 60], [20, 30, 40, 50]),
        ({"leech_seed": 1}, [20] * 4, [20] * 4),
        ({"poison": 1}, [20] * 4, [20] * 4),
        ({"burn": 2}, [0, 20, 20, 20], [0, 20, 20, 20]),
    ],
)
def test_losses_turn_by_turn(events, guide, cartridge):
    assert losses("guide", 4, **events) == guide
    assert losses("cartridge", 4, **events) == cartridge


@pytest.mark.parametrize(
    ("events", "guide", "cartridge"),
    [
        ({"leech_seed": 1}, [140, 140, 110, 70, 20, 0], [130, 140, 120, 100, 80, 60]),
        ({"leech_seed": 4}, [150, 160, 160, 120, 70, 10], [150, 160, 160, 140, 120, 100]),
        ({"burn": 5}, [150, 160, 160, 160, 110, 50], [150, 160, 160, 160, 140, 120]),
    ],
)
def test_hp_after_toxic_and_rest(events, guide, cartridge):
    assert gen2.hp_by_turn(FULL, 6, toxic=1, rest=2, **events) == [160, *guide]
    assert gen2.hp_by_turn(FULL, 6, "cartridge", toxic=1, rest=2, **events) == [160, *cartridge]


@pytest.mark.parametrize("rules", ["guide", "cartridge"])
@pytest.mark.parametrize(
    ("case", "earlier", "last", "turns_before"),
    [
        ("toxic", {}, "toxic", [0]),
        ("toxic then seed", {"toxic": 1}, "leech_seed", [0, 1, 2]),
        ("Seed then Toxic", {"leech_seed": 1}, "toxic", [0, 1]),
        ("rest while seeded", {"toxic": 1, "leech_seed": 1}, "rest", [1, 2, 3]),
        ("rest then seed", {"toxic": 1, "rest": 2}, "leech_seed", [2, 3]),
        ("rest then burn", {"toxic": 1, "rest": 2}, "burn", [4]),
    ],
)
def test_closed_forms_agree_with_playing_the_turns(rules, case, earlier, last, turns_before):
    formula = gen2.drain_formula(case, rules)
    for k, n in product(turns_before, [1, 2, 3]):
        # At 175 HP an eighth (21) is not two sixteenths (10).
        left = gen2.hp_by_turn(Battler(175), k + n, rules, **earlier, **{last: k + 1})[-1]
        values = {"s": 10, "d": 21, "k": k, "n": n}
        assert left == max(0, 175 - formula(**{name: values[name] for name in formula.key}))


def test_closed_forms_in_symbols():
    k, n, s = sp.symbols("k n s")
    assert sp.expand(gen2.drain_formula("toxic").expr - s * n * (n + 1) / 2) == 0
    assert sp.expand(gen2.drain_formula("rest then burn").expr - s * n * (2 * k + n + 1) / 2) == 0


def test_the_turn_of_fainting():
    assert gen2.faint_turn(FULL, toxic=1) == 6
    assert gen2.faint_turn(FULL, toxic=1, leech_seed=1) == 4
    assert gen2.faint_turn(FULL, "cartridge", toxic=1, rest=2, burn=5) == 12
    assert gen2.faint_turn(Battler(175), leech_seed=100) == 108
    assert gen2.faint_turn(FULL, toxic=1, rest=3) == sp.oo
    for hp in (1, 10, 11, 30, 31, 150, 151):
        assert gen2.faint_turn(FULL.but(hp=hp), toxic=1) == gen2.TOXIC_FAINT_TURN(h=hp, s=10)


def test_a_drain_is_at_least_one_hp():
    assert losses("cartridge", 2, Battler(7), toxic=1, leech_seed=1) == [2, 3]


def test_a_trap_drains_for_its_length_and_is_not_renewed():
    trapped = gen2.trap(FULL, 3)
    assert gen2.trap(trapped, 5) == trapped
    assert losses("guide", 5, trapped) == [10, 10, 10, 0, 0]


def test_curse_and_nightmare_each_take_a_quarter_until_waking_ends_one():
    haunted = FULL.but(status="sleep", effects="curse, nightmare")
    assert gen2.end_of_turn(haunted).hp == 80
    assert gen2.end_of_turn(gen2.wake(haunted)).hp == 120


def test_rest_heals_cures_and_fails_at_full_hp():
    sick = FULL.but(hp=5, status="poison", toxic_counter=4)
    assert gen2.rest(sick) == FULL.but(status="sleep", toxic_counter=4)
    assert gen2.rest(sick, "cartridge") == FULL.but(status="sleep")
    assert gen2.rest(sick.but(hp=160)).status == "poison"


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ({"toxic": 1, "rest": 2, "burn": 4}, "burn would fail on turn 4"),
        ({"rest": 1}, "rest would fail on turn 1"),
        ({"toxik": 1}, 'Did you mean "toxic"'),
        ({"toxic": 0}, "from 1 to 100"),
    ],
)
def test_an_event_that_cannot_happen_is_refused(events, message):
    with pytest.raises(ValueError, match=message):
        gen2.faint_turn(FULL, **events)
