"""Tasks on what a probability means, and on the chances of two and three dice."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from qwixx_tools.rules.basics import COLORS, Spot
from qwixx_tools.teaching.blocks import Block, Columns, DicePicture, RowsPicture, Scale
from qwixx_tools.teaching.setting import plus, sum_chart
from qwixx_tools.teaching.tasks import BESIDE, Task
from qwixx_tools.teaching.topics.setter import Papers, TaskSetter, ahead, need

_BAGS = ((2, 3, 5), (2, 6, 7), (3, 4, 5), (2, 4, 6), (3, 5, 12), (4, 6, 10))
_EVENTS: dict[str, Callable[[int, int, int], bool]] = {
    "equal": lambda one, other, number: one + other == number,
    "less": lambda one, other, number: one + other < number,
    "more": lambda one, other, number: one + other > number,
    "even": lambda one, other, number: (one + other) % 2 == 0,
    "odd": lambda one, other, number: (one + other) % 2 == 1,
    "red_die": lambda one, other, number: one > number,
}


class _Event(NamedTuple):
    words: str
    pairs: list[tuple[int, int]]


def _event(s: TaskSetter, name: str, number: int = 0) -> _Event:
    pairs = s.odds.pairs_with(lambda one, other: _EVENTS[name](one, other, number))
    return _Event(s.words(f"events.{name}", number=number), pairs)


def _impossible_and_certain(s: TaskSetter) -> list[_Event]:
    low, high = s.odds.sums[0], s.odds.sums[-1]
    never = [("equal", number) for number in (low - 1, high + 1, high + 2, high + 3)]
    never += [("less", low), ("more", high)]
    always = [("more", 0), ("more", 1), *(("less", high + gap) for gap in (1, 2, 3, 8))]
    return [_event(s, *s.dice.choice(events)) for events in (never, always)]


def _scale_words(s: TaskSetter) -> list[str]:
    return [s.words(f"scale.{word}") for word in ("none", "low", "half", "high", "all")]


def _word_for(s: TaskSetter, share: Fraction) -> str:
    none, low, half, high, certain = _scale_words(s)
    exact = {Fraction(0): none, Fraction(1, 2): half, Fraction(1): certain}
    word = exact.get(share, low if share < Fraction(1, 2) else high)
    return f"**{word if share <= 1 else s.words('meaning.none')}**"


def _marked_scale(s: TaskSetter, events: Iterable[_Event]) -> Scale:
    shares = (len(event.pairs) / s.odds.rolls for event in events)
    return Scale(_scale_words(s), list(zip("abcde", shares, strict=False)))


def chance_words(s: TaskSetter) -> Task:
    low, high = s.odds.sums[:3], s.odds.sums[-3:]
    rare = _event(s, "equal", s.dice.choice([*low, *high]))
    usual = _event(s, *s.dice.choice([("more", n) for n in low] + [("less", n) for n in high]))
    events = s.dice.sample([*_impossible_and_certain(s), rare, usual], 4)
    words = {0: "impossible", s.odds.rolls: "certain"}
    answers = (s.words(f"chance_words.{words.get(len(e.pairs), 'possible')}") for e in events)
    return s.in_parts("chance_words", (event.words for event in events), answers, lines=1)


def scale(s: TaskSetter) -> Task:
    events = [
        s.dice.choice(_impossible_and_certain(s)),
        _event(s, "equal", s.odds.likeliest + s.dice.choice((-1, 0, 1))),
        _event(s, s.dice.choice(("even", "odd"))),
        _event(s, "more", s.dice.choice(s.odds.sums[2:4])),
    ]
    s.dice.shuffle(events)
    answers = (s.chance_of(len(event.pairs)) for event in events)
    task = s.in_parts("scale", (event.words for event in events), answers, lines=0)
    return task.beside(_marked_scale(s, events))


def next_roll(s: TaskSetter) -> Task:
    """An event for each word on the line, all so plain that they need no counting."""
    events = [*_impossible_and_certain(s), _event(s, "red_die", s.odds.sides // 2)]
    rows: list[Block] = []
    just_begun, nearly_done = [0, s.dice.randint(1, 2)], [1, 4, s.dice.randint(7, 8)]
    for color, columns in zip(s.dice.sample(COLORS, 2), (just_begun, nearly_done), strict=True):
        numbers = s.edition.rows[color].numbers
        sheet = s.blank.after(*(Spot(color, numbers[column]) for column in columns))
        pairs = [pair for spot in ahead(sheet, color) for pair in s.odds.pairs(spot.number)]
        events.append(_Event(s.words("events.fits", row=color), pairs))
        rows.append(RowsPicture(sheet, [color]))
    s.dice.shuffle(events)
    answers = (_word_for(s, Fraction(len(event.pairs), s.odds.rolls)) for event in events)
    task = s.in_parts("next_roll", (event.words for event in events), answers, lines=0)
    question, *parts = task.question
    task = task._replace(question=[question, Columns([parts, rows], BESIDE)])
    return task.above(_marked_scale(s, events))


def meaning(s: TaskSetter) -> Task:
    high, too_high = (Fraction(s.dice.choice(tenths), 10) for tenths in ((8, 9), (12, 15)))
    low, plain = Fraction(1, s.dice.choice((8, 10, 20))), Fraction(s.dice.randint(0, 2), 2)
    shares = s.dice.sample([high, too_high, low, plain], 4)
    written = (str(share) if share in (low, plain) else s.one_decimal(share) for share in shares)
    answers = (_word_for(s, share) for share in shares)
    return s.in_parts("meaning", written, answers, lines=0, words=_scale_words(s))


def bag(s: TaskSetter) -> Task:
    red, yellow, blue = s.dice.sample(s.dice.choice(_BAGS), 3)
    counts, total = {"red": red, "yellow": yellow, "blue": blue}, red + yellow + blue
    least, _, most = sorted(counts, key=counts.__getitem__)
    is_red, not_blue = s.chance_of(red, total), s.chance_of(red + yellow, total)
    return s.task("bag", most=most, least=least, is_red=is_red, not_blue=not_blue, **counts)


def bag_backward(s: TaskSetter) -> Task:
    total, share = s.dice.choice((20, 30, 40)), Fraction(s.dice.choice((2, 3, 4, 6, 7)), 10)
    red = int(total * share)
    others = s.chance_of(total - red, total)
    return s.task("bag_backward", total=total, share=s.one_decimal(share), red=red, others=others)


def own_events(s: TaskSetter) -> Task:
    return s.task("own_events")


def likelier(s: TaskSetter) -> Task:
    return compare_sums(s, "likelier", max, ties=1)


def compare_sums(s: TaskSetter, kind: str, best: Callable[..., int], ties: int) -> Task:
    """Three pairs. In one of them the smaller sum is the likelier, and in another the larger."""
    sums, answers = s.dice.sample(s.odds.sums, 6), []
    pairs = sums[:2], sums[2:4], sums[4:]
    leads = [s.odds.ways(min(pair)) - s.odds.ways(max(pair)) for pair in pairs]
    need(min(leads) < 0 < max(leads) and leads.count(0) == ties)
    for pair, lead in zip(pairs, leads, strict=True):
        ways = [s.words("ways_of", number=number, ways=s.odds.ways(number)) for number in pair]
        answer = "likelier.answer" if lead else "likelier.tie"
        answers.append(s.words(answer, number=best(pair, key=s.odds.ways), ways=ways))
    return s.in_parts(kind, (s.say.format_field(pair, "or") for pair in pairs), answers, lines=2)


def shade(s: TaskSetter) -> Task:
    middle, reach = s.odds.likeliest, s.dice.randint(1, 2)
    words, pairs = _event(s, *s.dice.choice((("less", middle - reach), ("more", middle + reach))))
    task = s.task("shade", ways=len(pairs), chance=s.chance_of(len(pairs)))
    return task.adding(words).beside(s.sum_grid(marked=pairs))


def doubles(s: TaskSetter) -> Task:
    task = s.task("doubles", sums=s.odds.sums[::2], odd=s.dice.choice(s.odds.sums[1::2]))
    return task.beside(s.sum_grid(marked=[(face, face) for face in s.odds.faces]))


def read_chart(s: TaskSetter) -> Task:
    tally = s.odds.tally(s.dice, s.odds.rolls)
    *others, top = sorted(tally, key=tally.__getitem__)
    need(tally[others[-1]] < tally[top])
    rare = s.pick([number for number in others if tally[number]])
    most, few = tally[top], tally[rare]
    task = s.task("read_chart", top=top, rare=rare, most=most, few=few, gap=most - few)
    return task.beside(sum_chart(tally))


def second_die(s: TaskSetter) -> Task:
    face = s.dice.choice(s.odds.faces)
    least = face + s.dice.choice(s.odds.faces[1:-1])
    faces = [other for other in s.odds.faces if face + other >= least]
    chance = s.chance_of(len(faces), s.odds.sides)
    task = s.task("second_die", least=least, faces=faces, space=s.odds.faces, chance=chance)
    return task.adding(DicePicture([face], {}, s.odds.sides))


def order_sums(s: TaskSetter) -> Task:
    ordered = sorted(s.dice.sample(s.odds.sums, 4), key=s.odds.ways)
    numbers, ways = sorted(ordered), list(map(s.odds.ways, ordered))
    need(len(set(ways)) == 4 and numbers not in (ordered, ordered[::-1]))
    task = s.task("order_sums", numbers=numbers, ordered=", ".join(map(str, ordered)), ways=ways)
    return task.beside(s.sum_grid())


def fair(s: TaskSetter) -> Task:
    """Whoever has more sums is never the one with the better chance."""
    odds, few, is_fair = s.odds, min(s.level + 1, 3), s.lots.random() < 0.35
    drawn = s.dice.sample(odds.sums, 2 * few + (2 if s.level == 3 else 1))
    ours, theirs = sorted(drawn[:few]), sorted(drawn[few:])
    lead = odds.ways(*ours) - odds.ways(*theirs)
    need(lead == 0 if is_fair else lead > 0)
    first, second = (
        f"{plus(map(odds.ways, side))} = {odds.ways(*side)}" for side in (ours, theirs)
    )
    answer = "fair" if is_fair else "unfair"
    task = s.task("fair", answer, lines=3, ours=ours, theirs=theirs, first=first, second=second)
    return task.beside(s.sum_grid()) if s.level == 1 else task


def one_sum(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[1:-1])
    pairs = ", ".join(map(plus, s.odds.pairs(number)))
    return s.task("one_sum", lines=3, number=number, pairs=pairs, ways=s.odds.ways(number))


def several_sums(s: TaskSetter) -> Task:
    numbers = sorted(s.dice.sample(s.odds.sums, 3))
    parts, ways = plus(map(s.odds.ways, numbers)), s.odds.ways(*numbers)
    chance = s.chance_of(ways)
    return s.task("several_sums", lines=3, numbers=numbers, parts=parts, ways=ways, chance=chance)


def with_color(s: TaskSetter) -> Task:
    number, sides = s.dice.choice(s.odds.sums[1:-1]), s.odds.sides
    ways, faces = s.odds.colored_ways(number), s.odds.ways(number)
    counts = {"ways": ways, "faces": faces, "whites": ways // faces, "misses": (sides - 1) ** 2}
    chance = s.chance_of(ways, sides**3)
    return s.task("with_color", lines=3, number=number, chance=chance, **counts)


def roller(s: TaskSetter) -> Task:
    number, sides = s.dice.choice(s.odds.sums[1:-1]), s.odds.sides
    colored, white = s.odds.colored_ways(number), s.odds.ways(number) * sides
    # With that white sum, the red die makes it too if it shows the same as a white one.
    both = sum(len(set(pair)) for pair in s.odds.pairs(number))
    either = colored + white - both
    counts = {"three": sides**3, "colored": colored, "white": white, "both": both, "either": either}
    return s.task("roller", lines=3, number=number, chance=s.chance_of(either, sides**3), **counts)


def expect(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[1:-1])
    times = s.odds.rolls * s.dice.choice((5, 10, 20) if s.level == 2 else (15, 25, 40))
    ways, expected = s.odds.ways(number), s.odds.expected(number, times)
    return s.task("expect", lines=3, number=number, times=times, ways=ways, expected=expected)


def due(s: TaskSetter) -> Task:
    number = s.odds.likeliest + s.dice.choice((-1, 0, 1))
    chance = s.chance_of(s.odds.ways(number))
    return s.task("due", lines=3, number=number, times=s.dice.randint(10, 15), chance=chance)


def experiment(s: TaskSetter) -> Task:
    odds, number, is_fair = s.odds, s.dice.choice(s.odds.sums[2:-2]), s.lots.random() < 0.5
    times = 5 * odds.rolls
    usual = {n: odds.expected(n, times) for n in odds.sums}
    # Unfair dice are so far off that a pupil needs no test to see it.
    extra = 0 if is_fair else int(2 * usual[number])
    tally = odds.tally(s.dice, times - extra)
    tally[number] += extra
    if is_fair:
        # The key calls the gap ordinary, so it must be, and no other bar may cast doubt on that.
        deviations = {n: abs(tally[n] - usual[n]) / sqrt(usual[n]) for n in tally}
        need(0.3 < deviations[number] <= 1 and max(deviations.values()) < 2)
    task = s.task(
        "experiment",
        lines=3,
        number=number,
        times=times,
        share=s.chance_of(tally[number], times),
        chance=s.chance_of(odds.ways(number)),
        expected=usual[number],
        verdict=s.words("experiment.fair" if is_fair else "experiment.unfair"),
    )
    return task.beside(sum_chart(tally))


def twice(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[2:-2])
    return s.task("twice", lines=3, number=number, **in_two_rolls(s, s.odds.ways(number)))


def in_two_rolls(s: TaskSetter, ways: int) -> dict[str, Any]:
    """The chance that an event with so many `ways` comes at least once."""
    misses, both = s.odds.rolls - ways, s.odds.rolls**2
    chance = s.chance_of(both - misses**2, both)
    return {"ways": ways, "misses": misses, "never": misses**2, "both": both, "chance": chance}


def given(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[2:-2])
    pairs = s.odds.pairs(number)
    face, listed = s.dice.choice(pairs)[0], ", ".join(map(plus, pairs))
    chance = s.chance_of(sum(face in pair for pair in pairs), len(pairs))
    return s.task("given", number=number, face=face, pairs=listed, chance=chance)


PAPERS: Papers = {
    1: [
        (chance_words, shade, one_sum),
        (read_chart, second_die, order_sums),
        (doubles, likelier, fair),
    ],
    2: [(shade, several_sums, due), (second_die, scale, fair), (likelier, expect, experiment)],
    3: [(scale, expect, with_color), (due, experiment, twice), (fair, given, roller)],
}
