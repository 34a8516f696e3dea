from fractions import Fraction

from tests.course.second_route import chance, coin, die, fraction

ROLL = die(range(1, 101))
PARALYSIS, HALF = coin("3/4"), coin("1/2")


def all_pass(*checks):
    return all(checks)


def paralysed_move(accuracy):
    return chance(all_pass, PARALYSIS, coin(accuracy))


def confused_and_paralysed(status, A):
    return chance(all_pass, HALF, PARALYSIS, coin(A))


def moves_and_misses(accuracy):
    return chance(lambda moves, roll: moves and roll > 80 * fraction(accuracy), HALF, ROLL)


def exactly_one_hit(turns, A):
    return chance(lambda *hits: sum(hits) == 1, *[coin(A)] * turns)


def independent_on_one_roll(accuracy, every):
    def low(roll):
        return roll <= accuracy

    def multiple(roll):
        return roll % every == 0

    return chance(low, ROLL) * (chance(multiple, ROLL, given=low) - chance(multiple, ROLL))


def accuracy_needed(goal):
    return next(
        accuracy
        for accuracy in (Fraction(n, 100) for n in range(101))
        if chance(all_pass, PARALYSIS, HALF, coin("4/5"), coin(accuracy)) == fraction(goal)
    )


def backup_in_the_chain(spares, r, s):
    return chance(lambda router, *servers: router and any(servers), coin(r), *[coin(s)] * spares)
