from tests.course.second_route import chance, coin, die, fraction, mean

SLEEP = die(range(1, 7))


def hits_through_a_substitute(damage):
    hp, substitute, hits = 120, 40, 0
    while hp > 0:
        hits += 1
        if substitute > 0:
            substitute -= damage
        else:
            hp -= damage
    return hits


def still_asleep(slept):
    return chance(lambda length: length >= slept + 2, SLEEP, given=lambda length: length >= slept)


def one_step_back(accuracy, tries):
    return chance(lambda *hits: sum(hits) < 2, *[coin(accuracy)] * (tries + 1))


def tie_on_the_last_turn(attacks, b):
    def win(*rolls):
        left = attacks
        for first, hit in zip(rolls[:attacks], rolls[attacks:], strict=True):
            left -= 1
            if hit and not (first and left == 0):
                return False
        return True

    return chance(win, *[coin("1/2")] * attacks, *[coin(b)] * attacks)


def worth_of_priority(tries, b):
    return mean(lambda *hits: (sum(hits[:-1]) < 2) - (sum(hits) < 2), *[coin(b)] * tries)


def two_kinds_of_driver(risky, rate):
    def years(is_risky, *rolls):
        return rolls[:3] if is_risky else rolls[3:]

    return chance(
        lambda *rolls: years(*rolls)[2],
        coin(fraction(risky)),
        *[coin(rate)] * 3,
        *[coin("10%")] * 3,
        given=lambda *rolls: all(years(*rolls)[:2]),
    )


def hidden_crack(tries, b):
    rolls = [coin(b)] * (tries + 1)
    return chance(lambda *hits: sum(hits) == 2, *rolls, given=lambda *hits: sum(hits[:-1]) < 2)


def sing_then_attack(attacks, m, s):
    def win(lands, length, *misses):
        return all(miss or (lands and 1 <= turn <= length) for turn, miss in enumerate(misses))

    return chance(win, coin(s), SLEEP, *[coin(m)] * (attacks + 1))
