"""Chapter 14: Markov chains, first-step analysis and the stationary law."""

from probmath.core.numbers import exact
from probmath.course.catalogue import define
from probmath.course.problem import Problem

_ACCURACIES = {"a": "(0, 1)", "b": "(0, 1)"}
_DUEL = "Your accuracy is $a$ and the foe's is $b$."


@define("rain-in-two-days", "Two steps", stays=("60%", "70%", "50%"), starts=("20%", "10%"))
def rain_in_two_days(stays: str, starts: str) -> Problem:
    wet, dry = exact(stays), exact(starts)
    return Problem(
        question=f"The weather is a Markov chain. After a wet day, the next is wet with chance "
        f"{stays}. After a dry day, the next is wet with chance {starts}. Monday is wet. What is "
        "the chance that Wednesday is wet?",
        answer=wet * wet + (1 - wet) * dry,
        hints=["Tuesday is either wet or dry. Follow both paths."],
        explanation="Multiply along each path through Tuesday, and add.",
        steps=[(f"{stays} * {stays} + (1 - {stays}) * {starts}", "P(wet on Wednesday)")],
        mistakes=[
            (wet * wet, "That is one path. Tuesday could also be dry."),
            (wet, "That is the chance for Tuesday. Take one more step."),
            (dry / (dry + 1 - wet), "That is the long-run share. Monday still matters."),
        ],
    )


@define("duel-going-second", "Going second", asked=("you win", "the foe wins"))
def duel_going_second(asked: str) -> Problem:
    path, first = ("(1 - b)a", "a") if asked == "you win" else ("b", "(1 - a)b")
    return Problem(
        question=f"{_DUEL} You take turns, the foe goes first, and the first hit wins. Give a "
        f"formula for the chance that {asked}.",
        symbols=_ACCURACIES,
        answer=f"({path})/(a + b - ab)",
        hints=["Call the answer $w$. After two misses, the chance is $w$ again."],
        explanation=f"One round gives $w = {path} + (1 - b)(1 - a)w$. Solve for $w$.",
        steps=[
            (f"({path})/(1 - (1 - b)(1 - a))", "w"),
            (f"({path})/(a + b - ab)", "multiply out"),
        ],
        mistakes=[
            (path, "That is the first round alone. After two misses the duel goes on."),
            (f"({first})/(a + b - ab)", "That is the chance when you go first."),
        ],
    )


@define("a-fair-duel", "Making it fair", accuracy=("30%", "40%", "25%", "20%"))
def a_fair_duel(accuracy: str) -> Problem:
    a = exact(accuracy)
    return Problem(
        question=f"You go first with accuracy {accuracy}, you and the foe take turns, and the "
        "first hit wins. What accuracy must the foe have for each side to win half the time?",
        answer=a / (1 - a),
        hints=["The duel is fair if each side is equally likely to win in the first round."],
        explanation="Every round is alike, so we need $a = (1 - a)b$.",
        steps=[(f"{accuracy}/(1 - {accuracy})", "b")],
        mistakes=[
            (a, "With equal accuracies, the side that goes first is the favourite."),
            (a / (1 + a), "That would be fair if the foe went first."),
        ],
    )


@define("duel-with-a-coin", "A new order every turn", first=("1/2", "1/4", "2/3"))
def duel_with_a_coin(first: str) -> Problem:
    last = 1 - exact(first)
    round_won = f"a(1 - ({last})b)"
    return Problem(
        question=f"{_DUEL} The first hit wins. Each turn you both try once, and a fresh roll lets "
        f"you go first with chance {first}. Give a formula for your chance of winning.",
        symbols=_ACCURACIES,
        answer=f"({round_won})/(a + b - ab)",
        hints=["Find the chance that you win on this turn, and the chance that nobody does."],
        explanation="Whatever the order, two misses bring you back to the start. Divide your "
        "chance of winning this turn by the chance that this turn settles it.",
        steps=[
            (f"(({first})a + ({last})(1 - b)a)/(1 - (1 - a)(1 - b))", "P(win)"),
            (f"({round_won})/(a + b - ab)", "collect"),
        ],
        mistakes=[
            (round_won, "That is the first turn alone. After two misses the duel goes on."),
            ("a/(a + b - ab)", "That is your chance if you always go first."),
            ("a/(a + b)", "Both moves can be on target in one turn, and then the order decides."),
        ],
    )


@define("share-of-turns-awake", "A long lullaby", length=(2, 3, 4))
def share_of_turns_awake(length: int) -> Problem:
    return Problem(
        question="After each turn that the foe spends awake, you use a move that puts it to sleep "
        f"with chance $s$. It then sleeps for exactly {length} turns, and is awake on the next. "
        "Give a formula for the long-run share of turns that it spends awake.",
        symbols={"s": "(0, 1)"},
        answer=f"1/(1 + {length}s)",
        hints=[
            "Use one state for awake, and one for each turn of sleep.",
            'If "awake" has share $x$, what share has the first turn of sleep? And the second?',
        ],
        explanation=f'If "awake" has share $x$, each of the {length} sleeping states has $sx$. '
        "The shares add up to 1.",
        steps=[(f"1/(1 + {' + '.join('s' * length)})", "x"), (f"1/(1 + {length}s)", "collect")],
        mistakes=[
            ("1 - s", "That is the chance of staying awake for one more turn."),
            ("1/(1 + s)", "That would be right if a sleep lasted one turn."),
            (f"{length}s/(1 + {length}s)", "That is the share of turns spent asleep."),
        ],
    )


@define("duel-with-hits-to-spare", "Hits to spare", hits=(2, 3))
def duel_with_hits_to_spare(hits: int) -> Problem:
    struck = "((1 - a)b/(a + b - ab))"
    return Problem(
        question=f"{_DUEL} You take turns, and you go first. You need one hit to win, but the foe "
        f"needs {hits}. Give a formula for your chance of winning.",
        symbols=_ACCURACIES,
        answer=f"1 - {struck}^{hits}",
        hints=[
            "What is the chance that the foe lands a hit before you do?",
            "Just after that hit, whose move is it? Work with the chance of losing.",
        ],
        explanation=f"After each of the foe's hits it is your move again. So to lose, you must "
        f"lose the one-hit duel {hits} times running.",
        steps=[
            (f"1 - (1 - a/(a + b - ab))^{hits}", "P(win)"),
            (f"1 - {struck}^{hits}", "put over one denominator"),
        ],
        mistakes=[
            (f"{struck}^{hits}", "That is your chance of losing."),
            ("a/(a + b - ab)", "That is the chance that you hit first. You can also win later."),
            (f"1 - ((1 - a)b)^{hits}", "The foe's hits need not come in consecutive rounds."),
        ],
    )


@define("turns-to-a-run-of-hits", "Starting over", run=(2, 3))
def turns_to_a_run_of_hits(run: int) -> Problem:
    working = "0"
    for _ in range(run):
        working = "1/p" if working == "0" else f"({working} + 1)/p"
    total = " + ".join(f"1/p^{k}" for k in range(1, run + 1))
    return Problem(
        question="You attack once a turn with accuracy $p$. Give a formula for the expected number "
        f"of turns until you have hit {run} times in a row.",
        symbols={"p": "(0, 1)"},
        answer=total,
        hints=[
            "Let the state be the length of your current run. A miss sends it back to 0.",
            "Write one equation for each state: 1, plus the average of what remains.",
        ],
        explanation="Let $t_k$ be the expected time to a run of $k$, so $t_0 = 0$. Reach a run of "
        "$k - 1$ and try once more. A miss starts you over, so $t_k = t_{k-1} + 1 + (1 - p)t_k$, "
        "which gives $t_k = (t_{k-1} + 1)/p$.",
        steps=[(working, "expected turns"), (total, "divide through")],
        mistakes=[
            (f"{run}/p", "That counts hits in all. Here a miss wipes out your run."),
            (f"1/p^{run}", "That counts whole attempts at a run. Some take more than one turn."),
            (f"{run}/p^{run}", "An attempt at a run ends early if it starts with a miss."),
        ],
    )
