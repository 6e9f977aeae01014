"""A pupil who reads a task on the classic sheet, and solves it by counting.

It knows nothing of the rules engine. Each solver gives the bold parts that the key must have.
"""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations_with_replacement, count, product

from qwixx_tools.teaching import blocks
from tests.helpers import COLORS, triangle
from tests.teaching.glossary import english_heading, in_english

UP = list(range(2, 13))
ORDER = dict(zip(COLORS, (UP, UP, UP[::-1], UP[::-1]), strict=True))
DIE = range(1, 7)
TWO = list(product(DIE, DIE))
THREE = list(product(DIE, DIE, DIE))
WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = "Ada|Ben|Cleo|Dan|Eva|Finn|Lina|Max|Nora|Omar|Sara|Tom"
SOLVERS = {}


def solves(*headings):
    return lambda solver: SOLVERS.update(dict.fromkeys(headings, solver))


def numbers(text):
    return [int(n) for n in re.findall(r"-?\d+", text.replace("−", "-"))]


def listed(items, word="and"):
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {word} {last}" if rest else last


def ways(*sums):
    return sum(a + b in sums for a, b in TWO)


def chance(hits, rolls):
    share = Fraction(hits, rolls)
    text = f"{hits}/{rolls}" + f" = {share}" * (share.denominator != rolls)
    return text + f" = {float(100 * share):g}%" * (1000 * hits % rolls == 0)


def tenths(top, bottom):
    return str((Decimal(top) / bottom).quantize(Decimal("0.1"), ROUND_HALF_UP))


def the_one(items, key):
    """The least, which a fair question leaves no doubt about."""
    best, second, *_ = sorted(items, key=key)
    assert key(best) < key(second)
    return best


def happens(words):
    n = (numbers(words) or [0])[0]
    if "red die shows more" in words:
        return sum(red > n for red, _ in TWO)
    tests = {
        "less": n.__gt__,
        "more": n.__lt__,
        "even": lambda s: s % 2 == 0,
        "odd": lambda s: s % 2,
    }
    test = next((test for word, test in tests.items() if word in words), n.__eq__)
    return sum(bool(test(a + b)) for a, b in TWO)


def flat(parts):
    for part in parts:
        if isinstance(part, blocks.Columns):
            yield from flat(block for column in part.columns for block in column)
        else:
            yield part


class Paper:
    """What a pupil can see of one task."""

    def __init__(self, task, casual, lang, level):
        self.casual, self.level, shown = casual, level, [*flat(task.question), *task.picture]
        texts = (block.text for block in flat(task.question) if isinstance(block, blocks.Text))
        self.text, *self.parts = (in_english(text, lang) for text in texts)
        self.n = numbers(self.text)
        self.spelled = [WORDS.index(w) + 1 for w in re.findall(r"\w+", self.text) if w in WORDS]
        self.names = re.findall(rf"\b(?:{NAMES})\b", self.text)
        said = re.search(r"Others have locked ([^.]*)", " ".join([self.text, *self.parts]))
        self.closed = {color for color in COLORS if said and color in said[1]}

        def all_of(kind):
            return [block for block in shown if isinstance(block, kind)]

        self.dice, self.table, self.bars, self.dots = (
            next(iter(all_of(kind)), None)
            for kind in (blocks.DicePicture, blocks.TextTable, blocks.Bars, blocks.Dots)
        )
        self.rows, self.ringed = {}, []
        for picture in all_of(blocks.RowsPicture):
            names = picture.names or COLORS
            self.rows |= {c: list(picture.sheet.row(c).crossed) for c in names}
            self.ringed += [place[:2] for place in picture.ringed]
            self.locks, self.color = picture.sheet.locked, names[0]
        for picture in all_of(blocks.SheetPicture):
            self.rows = {c: list(picture.sheet.rows[c].numbers) for c in COLORS}
            self.locks = {c for c in COLORS if picture.sheet.rows[c].lock}
            self.penalties, self.sums = picture.sheet.penalties, picture.sums

    def skipped(self, color, number, row=None):
        order, row = ORDER[color], self.rows[color] if row is None else row
        return order[max(map(order.index, row), default=-1) + 1 : order.index(number)]

    def may(self, color, number, row=None):
        order, row = ORDER[color], self.rows[color] if row is None else row
        is_ahead = all(order.index(other) < order.index(number) for other in row)
        is_early = number == order[-1] and len(row) < 5 and not self.casual
        return is_ahead and not is_early and color not in self.closed | self.locks

    def white(self):
        return [(c, sum(self.dice.white)) for c in COLORS if self.may(c, sum(self.dice.white))]

    def colored(self):
        whites = sorted(set(self.dice.white))
        boxes = ((c, face + white) for c, face in self.dice.colored.items() for white in whites)
        return [box for box in boxes if self.may(*box)]

    def played(self, sums, most, row=()):
        row = list(row)
        for n in sums:
            if self.may(self.color, n, row) and len(self.skipped(self.color, n, row)) <= most:
                row.append(n)
        return row

    def points(self):
        return {c: triangle(len(row) + (c in self.locks)) for c, row in self.rows.items()}

    def total(self):
        return sum(self.points().values()) - 5 * self.penalties

    def risk(self, *sums):
        return ways(*sums) if self.level == 1 else f"{ways(*sums)}/36"

    def left(self, color):
        return self.skipped(color, ORDER[color][-1])


def named(boxes):
    return listed((f"{color} {number}" for color, number in boxes), "or") if boxes else "nothing"


# Scoring


@solves("Score this sheet")
def _(p):
    return [f"{' + '.join(map(str, p.points().values()))} − {5 * p.penalties} = {p.total()}"]


@solves("Who won?")
def _(p):
    totals = {}
    for name, *cells in p.table.lines[1:]:
        *rows, penalties = numbers(" ".join(cells))
        is_counted = "counts" in p.text
        totals[name] = (
            sum(map(triangle, rows)) - 5 * penalties if is_counted else sum(rows) + penalties
        )
    return [f"{the_one(totals, lambda name: -totals[name])} wins."]


@solves("Find the mistake")
def _(p):
    faults = []
    for color, row in p.rows.items():
        has_last, is_enough = ORDER[color][-1] in row, len(row) >= 6 - p.casual
        if color in p.locks and not has_last:
            faults.append(f"{color} has the lock without the last number.")
        elif has_last and not is_enough and (color in p.locks or not p.casual):
            faults.append(f"{color} is locked too early.")
        elif p.sums and p.sums[color] != p.points()[color]:
            forgot = color in p.locks and p.sums[color] == triangle(len(row))
            faults.append(
                color + (": the lock was not counted." if forgot else " has the wrong points.")
            )
    if p.sums and p.sums["total"] != sum(p.sums[c] for c in COLORS) - 5 * p.penalties:
        faults.append("the penalties were added,")
    return faults


@solves("The best row")
def _(p):
    points = p.points()
    return [the_one(COLORS, lambda c: -points[c]), max(points.values()) - min(points.values())]


@solves("Dot pictures")
def _(p):
    return [triangle(p.dots.triangles[-2][0] + 1)]


@solves("Continue the table")
def _(p):
    return [triangle(int(n)) for n, cell in zip(*p.table.lines, strict=True) if not cell]


@solves("One more cross")
def _(p):
    return [triangle(n + 1) - triangle(n) for n in p.spelled[:3:2]]


@solves("From points to crosses")
def _(p):
    table = [triangle(n) for n in range(13)]
    return [sum(table.index(int(cell)) for cell in p.table.lines[1][1:])]


@solves("One long row, or two short ones?")
def _(p):
    half, long, short = p.n
    assert 2 * half == long + short
    return [p.names[1], triangle(long) + triangle(short) - 2 * triangle(half)]


@solves("Take off the penalties")
def _(p):
    return [int(points) - 5 * int(penalties) for _, points, penalties, _ in p.table.lines[1:]]


@solves("The blot")
def _(p):
    *known, total = numbers(" ".join(p.table.lines[1][1:]))
    return [total - sum(known), [triangle(n) for n in range(13)].index(total - sum(known))]


@solves("Catching up")
def _(p):
    gap, has = p.n
    return [next(n for n in count() if triangle(has + n) > triangle(has) + gap)]


@solves("That cannot be right")
def _(p):
    return [listed(n for n in p.n[4:] if n not in map(triangle, range(13)))]


@solves("Best and worst")
def _(p):
    shares = (rows for rows in product(range(p.n[1] + 1), repeat=4) if sum(rows) == p.n[0])
    scores = [sum(map(triangle, rows)) for rows in shares]
    return [max(scores), min(scores)]


@solves("A formula")
def _(p):
    return ["n × (n + 1) ÷ 2", triangle(p.n[0])]


@solves("Two rows")
def _(p):
    pairs = combinations_with_replacement(range(1, 13), 2)
    return [listed(pair) for pair in pairs if sum(map(triangle, pair)) == p.n[0]]


@solves("Neighbors in the table")
def _(p):
    return [sum(map(triangle, p.n[2:]))]


# The rules


@solves("What may you cross?")
def _(p):
    return [named(p.white()), *[named(p.colored())] * bool(p.dice.colored)]


@solves("Not your turn")
def _(p):
    return [named(p.white())]


@solves("Lost numbers")
def _(p):
    return [sum(ORDER[c].index(row[-1]) + 1 - len(row) for c, row in p.rows.items() if row)]


@solves("The roller's sums")
def _(p):
    return [sum(p.dice.white)]


@solves("From left to right")
def _(p):
    return [len(p.n) - len(p.played(p.n, 11))]


@solves("Ready to lock?")
def _(p):
    short = {color: 5 - p.casual - len(row) for color, row in p.rows.items()}
    return [listed(c for c in COLORS if short[c] <= 0), *(n for n in short.values() if n > 0)]


@solves("Penalty or not?")
def _(p):
    return ["yes:" if "You rolled" in s and "crossed only" not in s else "no:" for s in p.parts]


@solves("Is the game over?")
def _(p):
    ends = (
        len(set(re.findall(r"\w+", locks))) >= 2 + 2 * p.casual or 4 in numbers(penalties)
        for _, locks, penalties in p.table.lines[1:]
    )
    return ["over:" if is_over else "not over:" for is_over in ends]


@solves("Two in one row")
def _(p):
    found = []
    for color, first in p.white():
        row = [*p.rows[color], first]
        for then in sorted({p.dice.colored[color] + white for white in p.dice.white}):
            found += [f"{color} {first}", f"{color} {then}"] * p.may(color, then, row)
    return found


@solves("The hidden die")
def _(p):
    (color,) = (color for color in COLORS if f"The {color} die" in p.text)
    return [listed(face for face in DIE if any(p.may(color, face + w) for w in p.dice.white))]


@solves("No use to you")
def _(p):
    return [listed(n for n in UP if not any(p.may(color, n) for color in COLORS))]


@solves("Too late to lock?")
def _(p):
    open_rows = (c for c in COLORS if ORDER[c][-1] not in p.rows[c])
    return [listed(c for c in open_rows if len(p.rows[c] + p.left(c)) >= 5 - p.casual)]


@solves("At the very best")
def _(p):
    crosses = len(p.rows[p.color] + p.left(p.color))
    assert crosses >= 5 - p.casual
    return [triangle(crosses + 2)]


# Chance


@solves("What is the chance?")
def _(p):
    if "Write down" in p.text:
        return [f"{ways(p.n[1])} ways in 36"]
    if "red die" in p.text:
        return [chance(sum(p.n[0] in (red + a, red + b) for red, a, b in THREE), 216)]
    return [chance(ways(*p.n), 36)]


@solves("Which is more likely?")
def _(p):
    pairs = map(numbers, p.parts)
    return ["equally likely" if ways(a) == ways(b) else max(a, b, key=ways) for a, b in pairs]


@solves("Impossible, possible or certain?")
def _(p):
    return [{0: "impossible", 36: "certain"}.get(happens(part), "possible") for part in p.parts]


@solves("Shade the grid")
def _(p):
    return [chance(happens(p.parts[0]), 36) if "probability" in p.text else happens(p.parts[0])]


@solves("Read the chart")
def _(p):
    counts = {int(label): value for label, value, _ in p.bars.bars}
    assert sum(counts.values()) == p.n[0]
    return [the_one(counts, lambda n: -counts[n]), max(counts.values()) - counts[p.n[1]]]


@solves("Doubles")
def _(p):
    return ["even", "yes" if any(2 * face == p.n[0] for face in DIE) else "no"]


@solves("One die is still rolling")
def _(p):
    faces = [face for face in DIE if face + p.dice.white[0] >= p.n[0]]
    return [chance(len(faces), 6) if "probability" in p.text else listed(faces, "or")]


@solves("From rare to common")
def _(p):
    assert len(set(map(ways, p.n))) == len(p.n)
    return [", ".join(map(str, sorted(p.n, key=ways)))]


@solves("Is it fair?")
def _(p):
    one, other = (ways(*numbers(part)) for part in re.split(rf"\b(?:{NAMES})\b", p.text)[1:])
    return ["fair." if one == other else f"not fair: {p.names[other > one]} is better off."]


@solves("From 0 to 1")
def _(p):
    return [chance(happens(part), 36) for part in p.parts]


@solves("In the long run")
def _(p):
    return [Fraction(p.n[0] * ways(p.n[1]), 36), "probably not exactly"]


@solves("Is it due?")
def _(p):
    return ["no.", chance(ways(p.n[0]), 36)]


@solves("Are the dice fair?")
def _(p):
    (times, number), counts = p.n, {int(label): value for label, value, _ in p.bars.bars}
    expected = times * ways(number) / 36
    assert sum(counts.values()) == times
    is_fair = (counts[number] - expected) ** 2 < 2 * expected
    assert is_fair or counts[number] >= 2 * expected
    return [chance(counts[number], times), chance(ways(number), 36), "no:" if is_fair else "yes:"]


def in_two_rolls(sums):
    return chance(sum(sum(a) in sums or sum(b) in sums for a, b in product(TWO, TWO)), 1296)


@solves("Two tries")
def _(p):
    return [in_two_rolls(p.n)]


@solves("The roller's two chances")
def _(p):
    n = p.n[0]
    with_red = [(a, b) for red, a, b in THREE if n in (red + a, red + b)]
    assert p.n[1:] == [216, len(with_red), sum(a + b == n for a, b in with_red), n]
    return [chance(sum(n in (red + a, red + b, a + b) for red, a, b in THREE), 216)]


@solves("You know the sum")
def _(p):
    rolls = [roll for roll in TWO if sum(roll) == p.n[0]]
    return [chance(sum(p.n[1] in roll for roll in rolls), len(rolls))]


@solves("Every way the dice can fall")
def _(p):
    return [the_one(UP, lambda n: -ways(n)), len(TWO)]


@solves("The grid and the class")
def _(p):
    return [chance(ways(*p.n), 36)]


# What a probability means


def word_for(share):
    words = {0: "impossible", Fraction(1, 2): "even chance", 1: "certain"}
    if share > 1:
        return "not a probability"
    return words.get(share, "unlikely" if share < Fraction(1, 2) else "likely")


def shares_on_the_line(p):
    """In the order of the events' letters."""
    shares = []
    for part in p.parts:
        colors = [color for color in p.rows if color in part]
        if colors and "shows more" not in part:
            shares.append(Fraction(ways(*(n for n in UP if p.may(colors[0], n))), 36))
        else:
            shares.append(Fraction(happens(part), 36))
    return shares


@solves("How likely on the next roll?")
def _(p):
    shares = shares_on_the_line(p)
    # They are placed without counting, so none may be a close call.
    assert not any(Fraction(1, 4) < share < Fraction(3, 4) for share in set(shares) - {0.5})
    return list(map(word_for, shares))


@solves("Look back at your rolls")
def _(p):
    rolls, *sums = p.n
    return [round(rolls * ways(*event) / 36) for event in (sums[:3], sums[3:])]


@solves("From number to word")
def _(p):
    return [word_for(Fraction(part.split()[-1])) for part in p.parts]


@solves("A bag of dice")
def _(p):
    red, yellow, _ = p.n
    if "probability" in p.text:
        return [chance(red, sum(p.n)), chance(red + yellow, sum(p.n))]
    counts = dict(zip(("red", "yellow", "blue"), p.n, strict=True))
    return [the_one(counts, lambda color: -counts[color]), the_one(counts, counts.get)]


@solves("What is in the bag?")
def _(p):
    red = p.n[0] * Fraction(re.search(r"0\.\d+", p.text)[0])
    return [red, chance(p.n[0] - int(red), p.n[0])]


# Risks


@solves("Which cross is safer?")
def _(p):
    assert all(p.may(*box) for box in p.ringed)
    skipped = {box: p.skipped(*box) for box in p.ringed}
    safer = the_one(skipped, lambda box: ways(*skipped[box]))
    return [*(p.risk(*lost) for lost in skipped.values()), named([safer])]


@solves("Bad choice, or bad luck?", "Good choice, or good luck?")
def _(p):
    *first, one, two, rolled = p.n
    chosen, other = ([one, two], first) if "second" in p.text else (first, [one, two])
    # The friend judges by the roll, and is wrong if the risks say otherwise.
    is_wrong = (rolled in chosen) == (ways(*chosen) < ways(*other))
    return ["no." if is_wrong else "yes.", p.risk(*chosen), p.risk(*other)]


@solves("Was it a good choice?")
def _(p):
    chosen, passed = map(numbers, re.split(r"\bor\b", p.text.split(".")[0]))
    return ["yes." if ways(*chosen) < ways(*passed) else "no.", p.risk(*chosen), p.risk(*passed)]


@solves("Within the limit?")
def _(p):
    answers = []
    for lost in map(numbers, p.parts):
        answers += [p.risk(*lost), "yes" if ways(*lost) <= p.n[0] else "no"]
    return answers


@solves("How good is the rule?")
def _(p):
    wins, games, more = p.n
    return [chance(wins, games), Fraction(wins * more, games)]


@solves("Many games")
def _(p):
    games, limits = p.n[0], p.table.lines[0][1:]
    for label, *cells in p.table.lines[1:]:
        first, last = numbers(label)
        assert sum(map(int, cells)) == last - first + 1
    wins = dict(zip(limits, map(int, p.table.lines[-1][1:]), strict=True))
    assert sum(wins.values()) == games
    best = the_one(wins, lambda limit: -wins[limit])
    chances = [chance(count, games) for count in wins.values()] if "probability" in p.text else []
    return [*chances, best, games - wins[best]]


# Decisions


def least(boxes, price):
    return [named([the_one(dict.fromkeys(boxes), lambda box: price(*box))])]


@solves("Count the skips")
def _(p):
    return least(p.ringed, lambda *box: len(p.skipped(*box)))


@solves("Room for more")
def _(p):
    return least(p.ringed, lambda color, number: ORDER[color].index(number))


@solves("Is it worth waiting?")
def _(p):
    lost = p.skipped(*p.ringed[0])
    return [chance(ways(*lost), 36), in_two_rolls(lost)]


@solves("Which row?")
def _(p):
    return least(p.white(), lambda *box: len(p.skipped(*box)))


@solves("Which color?")
def _(p):
    return least(p.colored(), lambda *box: len(p.skipped(*box)))


@solves("The cheapest cross")
def _(p):
    return least(p.white() + p.colored(), lambda *box: ways(*p.skipped(*box)))


@solves("Which would you give up?")
def _(p):
    return [the_one(numbers(pair), ways) for pair in p.parts]


@solves("Which cross is worth more?")
def _(p):
    return least(p.ringed, lambda color, _: -len(p.rows[color]))


@solves("End it now?")
def _(p):
    assert (p.penalties, p.total() - 5 != p.n[0]) == (3, True)
    return ["yes" if p.total() - 5 > p.n[0] else "no"]


@solves("Follow a rule")
def _(p):
    return [listed(p.played(p.n, p.spelled[0]))]


@solves("When does a penalty pay?")
def _(p):
    has = p.spelled[0]
    return [next(n for n in count() if triangle(has + n) - 5 > triangle(has + 1))]


@solves("What is a lock worth?")
def _(p):
    crosses, has = len(p.rows[p.color]), p.spelled[0]
    assert crosses >= 5 - p.casual
    gain = triangle(crosses + 2) - triangle(crosses)
    return [gain, next(n for n in count() if triangle(has + n) - triangle(has) >= gain)]


@solves("The last roll")
def _(p):
    hits, gain = ways(*(n for n in UP if p.may(p.color, n))), len(p.rows[p.color]) + 1
    assert gain <= 5 - p.casual  # so no cross brings a lock
    return [chance(hits, 36), gain, tenths(gain * hits, 36)]


def check(task, casual, lang="en", level=2):
    bold = [in_english(text, lang) for text in re.findall(r"\*\*(.*?)\*\*", " ".join(task.answer))]
    paper = Paper(task, casual, lang, level)
    expected = SOLVERS[english_heading(task.heading, lang)](paper)
    assert [text.lower().replace("−", "-") for text in bold] == [
        str(part).lower().replace("−", "-") for part in expected
    ], task
    for line in (block for block in task.solved if isinstance(block, blocks.Scale)):
        assert line.marks == list(zip("abcde", map(float, shares_on_the_line(paper)), strict=False))
