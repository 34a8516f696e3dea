from itertools import accumulate, count

from tests.course.second_route import chance, coin, die, mean


def poison_losses(tries):
    """The HP lost on each turn, given whether Toxic would land on it."""
    counter = 0
    for lands in tries:
        counter += bool(counter or lands)
        yield 10 * counter


def passage(losses, level):
    return next((n for n, total in enumerate(accumulate(losses), 1) if total >= level), None)


def poison_turn_of_fainting(hp):
    return passage(count(10, 10), hp)


def poison_and_flat_seeds(sixteenth, n):
    return sum(sixteenth * (turn + (2 if turn >= 2 else 0)) for turn in range(1, n + 1))


def rising_burn_after_rest(first, s, n):
    return sum(s * (first + turn) for turn in range(n))


def poison_and_a_trap(hp):
    def faints(length):
        return passage((10 * turn + 10 * (turn <= length) for turn in count(1)), hp) <= 4

    return chance(faints, die(range(2, 6)))


def poison_by_a_deadline(turn, p):
    return chance(lambda *tries: passage(poison_losses(tries), 160) == turn, *[coin(p)] * turn)


def mean_poison_so_far(turns, p):
    return mean(lambda *tries: sum(poison_losses(tries)), *[coin(p)] * turns)


def first_passage_of_sales(chance):
    return mean(lambda *busy: passage((1 + b for b in busy), 4) == 3, *[coin(chance)] * 3)
