"""Tasks on the chances of two and three dice."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from qwixx_tools.rules.boxes import COLORS, Spot
from qwixx_tools.teaching.blocks import Block, Columns, DicePicture, RowsPicture, Scale, Text
from qwixx_tools.teaching.phrases import chance_of, plus, sum_chart, sum_grid
from qwixx_tools.teaching.tasks import BESIDE, Task
from qwixx_tools.teaching.topics.mixed import chance
from qwixx_tools.teaching.topics.setter import TRIES, Papers, TaskSetter, ahead, first, lettered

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


def _impossible(s: TaskSetter) -> _Event:
    low, high = s.odds.sums[0], s.odds.sums[-1]
    beyond = [("equal", number) for number in (low - 1, high + 1, high + 2, high + 3)]
    return _event(s, *s.dice.choice([*beyond, ("less", low), ("more", high)]))


def _certain(s: TaskSetter) -> _Event:
    below = [("less", s.odds.sums[-1] + gap) for gap in (1, 2, 3, 8)]
    return _event(s, *s.dice.choice([*below, ("more", 0), ("more", 1)]))


def _ways(s: TaskSetter, number: int) -> str:
    return s.words("ways_of", number=number, ways=s.odds.ways(number))


def pairs_to_compare(s: TaskSetter, with_tie: bool) -> list[list[int]]:
    """In one of them the smaller sum is the likelier, and in another the larger."""
    pairs = list(combinations(s.odds.sums, 2))
    # 1 if the first sum is the likelier, -1 if the second is, and 0 for a tie.
    sign_of = {(a, b): max(-1, min(s.odds.ways(a) - s.odds.ways(b), 1)) for a, b in pairs}
    signs = [1, -1, 0 if with_tie else s.dice.choice((1, -1))]
    chosen: list[tuple[int, int]] = []
    for sign in s.dice.sample(signs, len(signs)):
        fresh = [pair for pair in pairs if not any(set(pair) & set(other) for other in chosen)]
        chosen.append(s.dice.choice([pair for pair in fresh if sign_of[pair] == sign]))
    return [s.dice.sample(pair, 2) for pair in chosen]


def likelier(s: TaskSetter) -> Task:
    pairs, answers = pairs_to_compare(s, with_tie=True), []
    for pair in pairs:
        less, more = sorted(pair, key=s.odds.ways)
        key = "tie" if s.odds.ways(less) == s.odds.ways(more) else "answer"
        answers.append(s.words(f"likelier.{key}", number=more, ways=[_ways(s, n) for n in pair]))
    parts = lettered(s.say.format_field(pair, "or") for pair in pairs)
    return s.task("likelier", {}, more=parts, answer=lettered(answers))


def chance_words(s: TaskSetter) -> Task:
    sums = s.odds.sums
    rare = _event(s, "equal", s.dice.choice([*sums[:3], *sums[-3:]]))
    usual = [*(("more", n) for n in sums[:3]), *(("less", n) for n in sums[-3:])]
    possible = rare, _event(s, *s.dice.choice(usual))
    events = s.dice.sample([_impossible(s), _certain(s), *possible], 4)
    words = {0: "impossible", s.odds.rolls: "certain"}
    verdicts = (s.words(f"chance_words.{words.get(len(e.pairs), 'possible')}") for e in events)
    parts = lettered(event.words for event in events)
    return s.task("chance_words", {}, more=parts, answer=[", ".join(lettered(verdicts))], lines=1)


def shade(s: TaskSetter) -> Task:
    middle, reach = s.odds.likeliest, s.dice.randint(1, 2)
    event = _event(s, *s.dice.choice((("less", middle - reach), ("more", middle + reach))))
    ways = len(event.pairs)
    return s.task(
        "shade" if s.level == 1 else "shade_chance",
        {"ways": ways, "chance": chance_of(s.say, ways, s.odds.rolls)},
        [sum_grid(s.odds)],
        [sum_grid(s.odds, marked=event.pairs)],
        more=[event.words],
    )


def read_chart(s: TaskSetter) -> Task:
    tallies = (s.odds.tally(s.dice, s.odds.rolls) for _ in TRIES)
    tally = first(t for t in tallies if list(t.values()).count(max(t.values())) == 1)
    top = max(tally, key=tally.__getitem__)
    rare = s.dice.choice([n for n in s.odds.sums if 0 < tally[n] < tally[top]])
    counts = {"most": tally[top], "few": tally[rare], "gap": tally[top] - tally[rare]}
    return s.task(
        "read_chart", {"top": top, "rare": rare, **counts, **s.two_names()}, [sum_chart(tally)]
    )


def doubles(s: TaskSetter) -> Task:
    pairs = s.odds.pairs_with(lambda one, other: one == other)
    sums = [one + other for one, other in pairs]
    odd = s.dice.choice([number for number in s.odds.sums if number not in sums])
    grids = [sum_grid(s.odds)], [sum_grid(s.odds, marked=pairs)]
    return s.task("doubles", {"sums": sums, "odd": odd}, *grids)


def second_die(s: TaskSetter) -> Task:
    face = s.dice.choice(s.odds.faces)
    least = face + s.dice.choice(s.odds.faces[1:-1])
    faces = [other for other in s.odds.faces if face + other >= least]
    return s.task(
        "second_die" if s.level == 1 else "second_die_chance",
        {
            "least": least,
            "faces": faces,
            "space": s.odds.faces,
            "chance": chance_of(s.say, len(faces), s.odds.sides),
        },
        more=[DicePicture([face], {}, s.odds.sides)],
    )


def order_sums(s: TaskSetter) -> Task:
    drawn = (s.dice.sample(s.odds.sums, 4) for _ in TRIES)
    numbers = first(
        numbers
        for numbers in drawn
        if len(set(map(s.odds.ways, numbers))) == 4
        and sorted(numbers) not in (by_ways := sorted(numbers, key=s.odds.ways), by_ways[::-1])
    )
    ordered = sorted(numbers, key=s.odds.ways)
    values = {"ordered": ", ".join(map(str, ordered)), "ways": list(map(s.odds.ways, ordered))}
    return s.task("order_sums", {"numbers": sorted(numbers), **values}, [sum_grid(s.odds)])


def fair(s: TaskSetter) -> Task:
    """Whoever has more sums is never the one with the better chance."""
    odds, few, is_fair = s.odds, min(s.level + 1, 3), s.dice.random() < 0.35
    for _ in range(5000):
        drawn = s.dice.sample(odds.sums, 2 * few + (2 if s.level == 3 else 1))
        ours, theirs = sorted(drawn[:few]), sorted(drawn[few:])
        lead = odds.ways(*ours) - odds.ways(*theirs)
        if lead == 0 if is_fair else lead > 0:
            break
    names = s.two_names()
    sums = [f"{plus(map(odds.ways, side))} = {odds.ways(*side)}" for side in (ours, theirs)]
    best = names["one" if lead > 0 else "other"]
    answer = s.words(
        "fair.unfair" if lead else "fair.fair", first=sums[0], second=sums[1], best=best, **names
    )
    picture = [sum_grid(odds)] if s.level == 1 else []
    return s.task(
        "fair", {"ours": ours, "theirs": theirs, **names}, picture, answer=[answer], lines=3
    )


def scale(s: TaskSetter) -> Task:
    odds = s.odds
    events = [
        s.dice.choice((_impossible, _certain))(s),
        _event(s, "equal", odds.likeliest + s.dice.choice((-1, 0, 1))),
        _event(s, s.dice.choice(("even", "odd"))),
        _event(s, "more", odds.sums[s.dice.choice((2, 3))]),
    ]
    events = s.dice.sample(events, len(events))
    return s.task(
        "scale",
        {},
        [Scale(scale_words(s))],
        [_marked_scale(s, events)],
        more=lettered(event.words for event in events),
        answer=lettered(chance_of(s.say, len(event.pairs), odds.rolls) for event in events),
        lines=0,
    )


def next_roll(s: TaskSetter) -> Task:
    """An event for each word on the line, all so plain that they need no counting."""
    events = [_impossible(s), _certain(s), _event(s, "red_die", s.odds.sides // 2)]
    rows: list[Block] = []
    just_begun, nearly_done = [0, s.dice.randint(1, 2)], [1, 4, s.dice.randint(7, 8)]
    for color, columns in zip(s.dice.sample(COLORS, 2), (just_begun, nearly_done), strict=True):
        numbers = s.edition.rows[color].numbers
        sheet = s.blank.after(*(Spot(color, numbers[column]) for column in columns))
        pairs = [pair for spot in ahead(sheet, color) for pair in s.odds.pairs(spot.number)]
        events.append(_Event(s.words("events.fits", row=color), pairs))
        rows.append(RowsPicture(sheet, [color], strike=False))
    events = s.dice.sample(events, len(events))
    listed = [Text(part) for part in lettered(event.words for event in events)]
    words = (word_for(s, Fraction(len(event.pairs), s.odds.rolls)) for event in events)
    return s.task(
        "next_roll",
        {},
        [Scale(scale_words(s))],
        [_marked_scale(s, events)],
        more=[Columns([listed, rows], BESIDE)],
        answer=[", ".join(lettered(f"**{word}**" for word in words))],
        lines=0,
        is_wide=True,
    )


def scale_words(s: TaskSetter) -> list[str]:
    return [s.words(f"scale.{word}") for word in ("none", "low", "half", "high", "all")]


def word_for(s: TaskSetter, probability: Fraction) -> str:
    none, low, half, high, certain = scale_words(s)
    exact = {Fraction(0): none, Fraction(1, 2): half, Fraction(1): certain}
    return exact.get(probability, low if probability < Fraction(1, 2) else high)


def _marked_scale(s: TaskSetter, events: list[_Event]) -> Scale:
    shares = (len(event.pairs) / s.odds.rolls for event in events)
    return Scale(scale_words(s), list(zip("abcde", shares, strict=False)))


def expect(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[1:-1])
    times = s.odds.rolls * s.dice.choice((5, 10, 20) if s.level == 2 else (15, 25, 40))
    values = {"ways": s.odds.ways(number), "expected": s.odds.expected(number, times)}
    return s.task("expect", {"number": number, "times": times, **values}, lines=3)


def due(s: TaskSetter) -> Task:
    number = s.odds.likeliest + s.dice.choice((-1, 0, 1))
    chance = chance_of(s.say, s.odds.ways(number), s.odds.rolls)
    times = s.dice.randint(10, 15)
    return s.task(
        "due", {"number": number, "times": times, "chance": chance, **s.two_names()}, lines=3
    )


def experiment(s: TaskSetter) -> Task:
    odds, number = s.odds, s.dice.choice(s.odds.sums[2:-2])
    times = 5 * odds.rolls
    expected = odds.expected(number, times)

    def gap(tally: dict[int, int], number: int) -> float:
        """In standard deviations, roughly."""
        due = odds.expected(number, times)
        return abs(tally[number] - due) / sqrt(due)

    if is_fair := s.dice.random() < 0.5:
        # The key calls the gap ordinary, so it must be, and no other bar may cast doubt on that.
        usual = (t for t in (odds.tally(s.dice, times) for _ in TRIES) if 0.3 < gap(t, number) <= 1)
        tally = first(t for t in usual if max(gap(t, n) for n in t) < 2)
    else:
        # So far off that a pupil needs no test to see it.
        extra = int(2 * expected)
        tally = odds.tally(s.dice, times - extra)
        tally[number] += extra
    return s.task(
        "experiment",
        {
            "number": number,
            "times": times,
            "share": chance_of(s.say, tally[number], times),
            "chance": chance_of(s.say, odds.ways(number), odds.rolls),
            "expected": expected,
            "verdict": s.words("experiment.fair" if is_fair else "experiment.unfair"),
        },
        [sum_chart(tally)],
        lines=3,
    )


def at_least_once(s: TaskSetter, ways: int) -> dict[str, object]:
    """In two rolls."""
    misses, both = s.odds.rolls - ways, s.odds.rolls**2
    chance = chance_of(s.say, both - misses**2, both)
    return {"ways": ways, "misses": misses, "never": misses**2, "both": both, "chance": chance}


def twice(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[2:-2])
    return s.task("twice", {"number": number, **at_least_once(s, s.odds.ways(number))}, lines=3)


def roller(s: TaskSetter) -> Task:
    odds, number = s.odds, s.dice.choice(s.odds.sums[1:-1])
    colored, white = odds.colored_ways(number), odds.ways(number) * odds.sides
    either = odds.roller_ways(number)
    return s.task(
        "roller",
        {
            "number": number,
            "three": odds.roller_rolls,
            "colored": colored,
            "white": white,
            "both": colored + white - either,
            "either": either,
            "chance": chance_of(s.say, either, odds.roller_rolls),
        },
        lines=3,
    )


def given(s: TaskSetter) -> Task:
    number = s.dice.choice(s.odds.sums[2:-2])
    pairs = s.odds.pairs(number)
    face = s.dice.choice(pairs)[0]
    chance = chance_of(s.say, sum(face in pair for pair in pairs), len(pairs))
    listed = ", ".join(map(plus, pairs))
    return s.task("given", {"number": number, "face": face, "pairs": listed, "chance": chance})


# For each level, three worksheets.
PAPERS: Papers = {
    1: [
        (chance_words, shade, chance),
        (read_chart, second_die, order_sums),
        (doubles, likelier, fair),
    ],
    2: [
        (shade, chance, due),
        (second_die, scale, fair),
        (likelier, expect, experiment),
    ],
    3: [
        (scale, expect, chance),
        (due, experiment, twice),
        (fair, given, roller),
    ],
}
