"""The site's calculators and the choice of its explorers' frames, without a browser."""

import re
import subprocess
import sys

import nbformat
import pytest

import probmath
from probmath import InputError, draw, exact
from probmath.course.manifest import BOOK
from probmath.display.controls import described
from probmath.live.calculators import calculate, calculators, read
from probmath.live.html import from_markdown
from tests.display.calculators import CELLS, HIT, ONE_HIT_KO, VISIT, in_a_notebook, set_widgets
from tools.site import explorers, frames


def test_calculators_say_what_the_notebooks_widgets_say():
    widgets, settings = in_a_notebook(), [{} for _ in range(5)]
    for number, changes in [*((number, {}) for number in range(5)), *VISIT]:
        set_widgets(widgets[number], changes)
        settings[number] |= changes
        error, notes = widgets[number].error, widgets[number]._markdown
        expected = {"advice": str(error)} if error else {"html": from_markdown(notes)}
        assert calculate(CELLS, number, settings) == expected


def test_calculators_need_nothing_that_draws():
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "PIL", "ipywidgets"]))
from probmath.live.calculators import calculate
print(calculate({CELLS!r}, {HIT}, [{{"paralysis": True}}, {{}}, {{}}, {{}}, {{}}])["html"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "60%" in done.stdout, done.stderr  # 80% of three turns in four


def test_only_the_harder_battle_reads_another_calculator():
    every = calculators(*CELLS)
    reads = [[n for n, other in enumerate(every) if one.reads(other)] for one in every]
    assert reads == [[0], [1], [2], [2, 3], [4]]
    assert probmath.explore is draw.explore


def test_typing_beside_a_slider_places_its_handle_or_is_refused():
    assert read(CELLS, HIT, "accuracy", " 0.954") == {"index": 95, "text": "95.4%"}
    with pytest.raises(InputError, match="takes 1, 2, 3, …, 100"):
        read(CELLS, ONE_HIT_KO, "yours", "101")


CONTROLS = {
    name: described(name, spec)
    for name, spec in {
        "p": draw.chance("80%"),
        "n": range(-2, 3),
        "rules": ["guide", "cartridge"],
        "lucky": True,
        "typed": "7",
    }.items()
}


@pytest.mark.parametrize(
    ("name", "written", "settings"),
    [
        ("p", ["0.5", "90% to 100% by 5"], ["50%", "90%", "95%", "100%"]),
        ("n", "-1 to 1", ["−1", "0", "1"]),
        ("n", 2, ["2"]),
        ("rules", "all", ["guide", "cartridge"]),
        ("lucky", False, [False]),
        ("typed", ["1 to 3", "8"], ["1 to 3", "8"]),
    ],
)
def test_a_plan_names_settings_as_a_reader_would(name, written, settings):
    assert frames.meant(CONTROLS[name], written) == settings


@pytest.mark.parametrize(("name", "written"), [("p", "33.5%"), ("n", 3), ("rules", "manual")])
def test_a_plan_cannot_name_a_setting_that_the_control_lacks(name, written):
    with pytest.raises(ValueError):
        frames.meant(CONTROLS[name], written)


def test_frames_are_the_start_then_each_grid_and_each_setting_alone():
    chosen = frames.chosen(CONTROLS, [{"p": ["10%", "80%"], "lucky": False}])
    pairs = [(frame["p"], frame["lucky"]) for frame in chosen]
    assert pairs == [("80%", True), ("10%", False), ("80%", False), ("10%", True)]


def test_without_a_plan_each_control_moves_alone():
    start, *others = frames.chosen(CONTROLS, None)
    moved = [[name for name in start if frame[name] != start[name]] for frame in others]
    assert moved == [["p"]] * 10 + [["n"]] * 4 + [["rules"], ["lucky"]]


def test_each_plan_belongs_to_one_explorer_of_the_book():
    cells = [c for path in BOOK.glob("*.ipynb") for c in nbformat.read(path, as_version=4).cells]
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    functions = re.findall(r"\bexplore\(\s*(\w+)", code)
    assert [name for name in frames.plans() if functions.count(name) != 1] == []


def test_a_frame_may_be_a_refusal_and_a_fixed_control_is_named(tmp_path):
    explorer = draw.explore(lambda n, unit: exact(f"1/{1 - n}"), n=range(2), unit="<b>")
    html = explorers.html("e", frames.write(explorer, tmp_path), tmp_path)
    assert "<b>Fixed here:</b> unit: &lt;b&gt;." in html
    (contents,) = tmp_path.rglob("*.json")
    assert "1/0 divides by zero" in contents.read_text("utf-8")
