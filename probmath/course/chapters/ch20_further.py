"""Chapter 20's further problems."""

from probmath.core.exact.numbers import exact
from probmath.course.catalogue import define
from probmath.course.choice import Choice
from probmath.course.estimate import Estimate
from probmath.course.named import Named
from probmath.course.parts import Parts
from probmath.course.problem import Problem
from probmath.course.show_that import ShowThat


@define("how-full-is-the-reservoir", "A reservoir", power=(2, 3, 4))
def how_full_is_the_reservoir(power: int) -> Parts:
    n = power + 1
    density = f"{n} x^{power}"
    mean, square = exact(n) / (n + 1), exact(n) / (n + 2)
    return Parts(
        question="At the end of winter, the share $X$ of a reservoir that is full has the density "
        f"${density}$, for $x$ from 0 to 1.",
        parts=[
            Problem(
                question="What is the mean of $X$?",
                answer=mean,
                hints=["Weigh each $x$ by its density, and integrate."],
                explanation="Multiplying by $x$ raises the power by one.",
                steps=[(f"integral(x * {density}, x, 0, 1)", "E[X]")],
                mistakes=[("1/2", "That is the middle of the range. High values are likelier.")],
            ),
            Problem(
                question="What is its variance?",
                answer=square - mean**2,
                hints=["Find $E[X^2]$ in the same way."],
                explanation="Take the mean square, less the square of the mean.",
                steps=[(f"integral(x^2 * {density}, x, 0, 1) - ({mean})^2", "Var(X)")],
                mistakes=[(square, "That is the mean square. Subtract the square of the mean.")],
            ),
            Problem(
                question="Give a formula that turns a uniform number $u$, from 0 to 1, into a "
                "value of $X$. A larger $u$ should give a larger value.",
                symbols={"u": "(0, 1)"},
                answer=f"u^(1/{n})",
                hints=["Solve $F(x) = u$ for $x$."],
                explanation=f"$F(x) = x^{n}$, and the quantile function undoes it.",
                steps=[(f"u^(1/{n})", "Q(u)")],
                mistakes=[(f"u^{n}", "That is $F$ itself. You need the function that undoes it.")],
            ),
        ],
    )


@define("degrees-of-two-kinds", "Two thermometers", mean=(20, 15, 25), spread=(5, 10))
def degrees_of_two_kinds(mean: int, spread: int) -> Named:
    centre, scale = mean * 9 // 5 + 32, spread * 9 // 5
    return Named(
        question=f"A town's noon temperature $C$, in Celsius, is Normal({mean}, {spread}²). In "
        "Fahrenheit it is $9C/5 + 32$. Name the distribution of that. Type its variance as a "
        "square, such as `7^2`.",
        symbols={"x": "real"},
        at="x",
        answer=f"Normal({centre}, {scale}^2)",
        hints=["Write $C$ as $\\mu + \\sigma Z$, and multiply out."],
        explanation=f"$C = {mean} + {spread}Z$, so in Fahrenheit it is ${centre} + {scale}Z$.",
        steps=[
            (f"diff(Phi((x - {centre})/{scale}), x)", "the density"),
            (f"exp(-((x - {centre})/{scale})^2/2)/({scale} sqrt(2 pi))", "the chain rule"),
        ],
        mistakes=[
            (f"Normal({centre}, {spread}^2)", "The spread is stretched too."),
            (f"Normal({centre}, {scale + 32}^2)", "Adding 32 slides the bell without widening it."),
        ],
    )


@define("planning-by-the-average", "Planning by the average", of=("time", "fuel", "fare"))
def planning_by_the_average(of: str) -> Choice:
    setting, formula, sign, gap = {
        "time": ("The trip takes $g(X) = 6/X$ hours.", "6/x", ">", "3 ln(3) - 3"),
        "fuel": ("The trip uses $g(X) = 4 + 2X$ litres.", "4 + 2x", "=", "0"),
        "fare": (
            "The fare is $g(X) = \\sqrt{X}$ coins.",
            "sqrt(x)",
            "<",
            "sqrt(3) - 1/3 - sqrt(2)",
        ),
    }[of]
    shapes = {"<": "concave", "=": "a straight line", ">": "convex"}
    return Choice(
        question=f"A boat's speed $X$ is uniform from 1 to 3. {setting} A planner just puts in "
        r"the mean speed. Which sign goes in the box? $E[g(X)] \;\square\; g(E[X])$.",
        options=list(shapes),
        answer=sign,
        hints=["Sketch $g$, and its tangent at 2. You need no integral."],
        explanation=f"From 1 to 3, $g$ is {shapes[sign]}. The exact difference agrees.",
        steps=[
            (f"integral(({formula})/2, x, 1, 3) - ({formula.replace('x', '(2)')})", "the gap"),
            (gap, "integrate"),
        ],
        mistakes=[(s, f"That would hold if g were {shapes[s]}.") for s in shapes if s != sign],
    )


@define("typical-size-of-a-miss", "How far off, on average?", spread=(2, 3, 4))
def typical_size_of_a_miss(spread: int) -> Estimate:
    return Estimate(
        question=f"A press $T$ is normal, with mean 0 and standard deviation {spread}. What is "
        "the mean of its distance from 0, $E[|T|]$?",
        answer=f"{spread} sqrt(2/pi)",
        tolerance="0.08",
        program="import random\n\nrandom.seed(1)\n"
        f"presses = [random.gauss(0, {spread}) for _ in range(20_000)]\n"
        "sum(abs(t) for t in presses) / 20_000",
        hints=["Draw many presses, drop their signs, and average."],
        explanation="Folding doubles the density on the positive side. As Jensen's inequality "
        "promises, the result is below the standard deviation.",
        steps=[
            (f"{spread} * 2 integral(z exp(-z^2/2)/sqrt(2 pi), z, 0, oo)", "E[|T|]"),
            (f"{spread} * 2/sqrt(2 pi)", "substitute u = z²/2"),
        ],
        mistakes=[
            (spread, "That is the root of the mean square, which is larger."),
            (0, "That is the mean of T. Drop the signs first."),
        ],
    )


@define("mean-and-median-income", "A skewed income", spread=("1", "1/2", "2"), typical=(30, 20))
def mean_and_median_income(spread: str, typical: int) -> Parts:
    s = exact(spread)
    return Parts(
        question=f"In one model, an hour's pay is $Y = {typical}\\,e^{{X}}$ pounds, where $X$ is "
        f"normal with mean 0 and standard deviation {spread}.",
        parts=[
            Problem(
                question="What is the median of $Y$, in pounds?",
                answer=typical,
                hints=["A function that only rises keeps the people in the same order."],
                explanation="Half of the values of $X$ are below 0.",
                steps=[(f"{typical} exp(0)", "the median")],
                mistakes=[(0, "That is the median of X.")],
            ),
            Problem(
                question="What is the mean of $Y$, in pounds?",
                answer=f"{typical} exp({s**2 / 2})",
                hints=["Chapter 16 found $E[e^{tZ}]$ for a standard normal $Z$."],
                explanation=f"$X = tZ$ with $t = {spread}$, and $E[e^{{tZ}}] = e^{{t^2/2}}$. Most "
                "people earn less than the mean.",
                steps=[(f"{typical} exp(({spread})^2/2)", "E[Y]")],
                mistakes=[(typical, "The exponential is convex, so its mean is larger than that.")],
            ),
        ],
    )


@define("jensen-by-hand", "Jensen's inequality by hand", mean=(2, 3, 5))
def jensen_by_hand(mean: int) -> ShowThat:
    tangent = f"E[{exact(2) / mean} - X/{mean**2}]"
    return ShowThat(
        question=f"$X$ is always positive, and $E[X] = {mean}$. Take $E[1/X]$ to be finite.",
        symbols={"X": "random positive"},
        assume=f"E[X] = {mean}",
        answer=f">= 1/{mean}",
        through=[tangent],
        hints=[
            f"The line inside the brackets is the tangent to $1/x$ at {mean}.",
            "Type `E[1/X]` as your first line. Open each later one with `=` or `>=`.",
        ],
        explanation=f"The curve is above its tangent by $(X - {mean})^2/({mean**2}X)$, which is "
        "never negative.",
        steps=[
            ("E[1/X]", ""),
            (f">= {tangent}", "the curve is above its tangent"),
            (f"{exact(2) / mean} - E[X]/{mean**2}", "linearity"),
            (f"1/{mean}", "put in the mean"),
        ],
        mistakes=[("1/E[X]", "The mean of a reciprocal is not the reciprocal of the mean.")],
    )
