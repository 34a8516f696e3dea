from tests.course.second_route import chance, die


def first_number(hits, tries):
    return chance(lambda attack: attack < hits, die(range(tries)))


def first_formula(misses, n):
    return chance(lambda attack: attack >= misses, die(range(n)))
