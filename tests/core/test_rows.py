from probmath import Derivation
from probmath.core.notation.rows import Row, rows_of
from tests.book.pages import NOTEBOOKS, code_cells, read


def test_a_labelled_derivation_comes_apart():
    derivation = Derivation("x + x", label="twice").step("2 * x", "add & tidy").step("x * 2")
    assert rows_of(derivation._repr_latex_()) == (
        [],
        r"\text{twice}",
        [
            Row("=", "x + x", ""),
            Row("=", r"2 \times x", r"\text{add }\&\text{ tidy}"),
            Row("=", r"x \times 2", ""),
        ],
    )


def test_what_is_given_comes_apart():
    derivation = Derivation("x", assume="x < y; y < z").step("<= z")
    given, label, rows = rows_of(derivation._repr_latex_())
    assert (given, label) == ([r"x \lt y", r"y \lt z"], "")
    assert rows == [Row("", "x", ""), Row(r"\le", "z", "")]


def test_other_mathematics_is_left_alone():
    assert rows_of(r"$\begin{aligned} a &= b \\ &= c \end{aligned}$") is None


def test_every_stored_derivation_has_a_row_for_each_line_of_its_text():
    outputs = [
        output.data
        for path in NOTEBOOKS
        for cell in code_cells(read(path))
        for output in cell.outputs
        if r"\begin{aligned}" in output.get("data", {}).get("text/latex", "")
    ]
    assert len(outputs) > 100
    for data in outputs:
        lines = [line for line in data["text/plain"].splitlines() if not line.startswith("Given ")]
        assert len(rows_of(data["text/latex"]).rows) == len(lines), data["text/plain"]
