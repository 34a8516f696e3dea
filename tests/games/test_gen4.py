import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product

import pytest
import sympy as sp

from probmath import gen4

A, F, O, S = sp.symbols("A F O S")
BATTLE = {"A": "80%", "O": 0.95, "F": "3/5", "S": 0.6}
ABILITIES = {"snow_cloak": 80, "sand_veil": 80, "tangled_feet": 50}

# The 2010 forum guide's formulas and values, in its order, with the cap added to SA.
GUIDE = [
    (A, "4/5"),
    (A / 2, "2/5"),
    (A / 4, "1/5"),
    (3 * A / 4, "3/5"),
    (4 * A / 5, "16/25"),
    (3 * A / 8, "3/10"),
    (3 * A / 10, "6/25"),
    ((1 - O * F) * A, "43/125"),
    ((1 - O * F) * A * 3 / 4, "129/500"),
    (sp.Min(1, S * A), "12/25"),
    ((1 - O * F) * A * 3 / 8, "129/1000"),
    (3 * A / 20, "3/25"),
]


def evaluate(formula, values):
    return formula(**{name: values[name] for name in formula.key})


def test_the_twelve_scenarios():
    for formula, (expected, value) in zip(gen4.scenarios().values(), GUIDE, strict=True):
        assert sp.expand(formula.expr - expected) == 0
        assert evaluate(formula, BATTLE) == Fraction(value)


def test_the_stage_tables():
    def row(rules):
        return [100 * gen4.stage_multiplier(stage, rules) for stage in range(-6, 7)]

    assert row("guide") == [33, 38, 43, 50, 60, 75, 100, 133, 167, 200, 233, 267, 300]
    assert row(" Cartridge ") == [33, 36, 43, 50, 60, 75, 100, 133, 166, 200, 233, 266, 300]
    stone_edge = [100 * gen4.cartridge_accuracy("80%", stage=stage) for stage in range(-6, 7)]
    assert stone_edge == [26, 28, 34, 40, 48, 60, 80, 100, 100, 100, 100, 100, 100]


def test_the_cartridge_rounds_down_after_each_factor():
    assert gen4.cartridge_accuracy("70%", "snow_cloak", stage=-1) == Fraction(41, 100)
    assert gen4.cartridge_accuracy(0.8, "Tangled Feet", stage="+2") == Fraction(66, 100)
    assert gen4.cartridge_accuracy(0.8, "sand veil", stage=3) == 1


def walk_the_turn(conditions, stage_percent):
    """Play every combination of dice, in the cartridge's order, and count the hits."""
    accuracy = Fraction(80 * (stage_percent if "stage" in conditions else 100), 100)
    for ability in set(conditions) & set(ABILITIES):
        accuracy = accuracy * ABILITIES[ability] / 100
    good_rolls = sum(Fraction(roll, 5) <= accuracy for roll in range(1, 501))
    turns = list(product(range(20), range(5), range(2), range(4), range(2)))
    hits = 0
    for aim, scare, confusion, paralysis, infatuation in turns:
        stopped = {
            "flinch": aim < 19 and scare < 3,
            "confusion": confusion == 0,
            "paralysis": paralysis == 0,
            "infatuation": infatuation == 0,
        }
        if not any(stopped.get(condition) for condition in conditions):
            hits += good_rolls
    return Fraction(hits, 500 * len(turns))


@pytest.mark.parametrize("size", range(len(gen4.CONDITIONS) + 1))
def test_every_combination_against_a_walk_of_the_turn(size):
    for conditions in combinations(gen4.CONDITIONS, size):
        if len(set(conditions) & set(ABILITIES)) > 1:
            with pytest.raises(ValueError, match="cannot apply together"):
                gen4.hit_chance(*conditions)
            continue
        formula = gen4.hit_chance(*conditions)
        for stage_percent in (60, 200):
            found = evaluate(formula, BATTLE | {"S": f"{stage_percent}%"})
            assert found == walk_the_turn(conditions, stage_percent), conditions


def test_names_in_any_case_and_any_order():
    assert gen4.hit_chance(" SNOW cloak", "Flinch") == gen4.hit_chance("flinch", "snow_cloak")


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: gen4.hit_chance("paralyzed"), 'Did you mean "paralysis"'),
        (lambda: gen4.hit_chance("flinch", "Flinch"), "twice"),
        (lambda: gen4.stage_multiplier(7), "from -6 to 6"),
        (lambda: gen4.stage_multiplier(0.5), "whole number"),
        (lambda: gen4.stage_multiplier(0, "showdown"), "guide, cartridge"),
        (lambda: gen4.cartridge_accuracy(70), "did you mean 70%"),
        (lambda: gen4.cartridge_accuracy("70.5%"), "whole percent"),
        (lambda: gen4.cartridge_accuracy("70%", "paralysis"), "stops you moving"),
        (lambda: gen4.cartridge_accuracy("70%", "stage"), "stage=-1"),
    ],
)
def test_bad_requests_are_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()


def test_importing_a_game_loads_no_drawing_library():
    code = "import sys; from probmath import gen4; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "probmath.games.gen4" in loaded.split()
    assert not {"matplotlib", "ipywidgets"} & set(loaded.split())
