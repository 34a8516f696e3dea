from fractions import Fraction

from tests.course.second_route import chance, die, fraction

ROLL = die(range(1, 101))


def chance_to_miss(accuracy):
    return chance(lambda roll: roll > accuracy, ROLL)


def between_two_rolls(low, high):
    return chance(lambda roll: low <= roll <= high, ROLL)


def three_ways_to_end(plain, rare):
    # Ordinary hits take the lowest rolls and critical hits the highest.
    return chance(lambda roll: 100 * fraction(plain) < roll <= 100 - 100 * fraction(rare), ROLL)


def hit_or_multiple(accuracy, every):
    return 1 - chance(lambda roll: roll > accuracy and roll % every, ROLL)


def any_size_of_roll(first, k, n):
    return chance(lambda roll: roll > k, die(range(first, first + n)))


def better_move_only(weak, A):
    fine_roll = die([Fraction(n, 2000) for n in range(1, 2001)])
    return chance(lambda roll: fraction(weak) < roll <= A, fine_roll)


def nothing_is_owed(misses, more):
    record = [False] * misses + [True, True, True, True, False] * (more // 5)
    return Fraction(sum(record), len(record))
