"""What a handout is made for, and the sentences and tables that follow from that."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import Rules, points_for
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import SheetResult
from qwixx_tools.teaching.blocks import Bars, Block, Heading, Panel, Text, TextTable
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.version import __version__
from qwixx_tools.words.locales import Locale


@dataclass(frozen=True)
class Wording:
    """One table of phrases, with the figures that any of them may name."""

    say: Locale
    table: str
    figures: Mapping[str, object]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.say(f"{self.table}.{key}", **{**self.figures, **values})

    def text(self, key: str, /, **values: object) -> Text:
        return Text(self(key, **values))

    def heading(self, key: str, number: int | None = None) -> Heading:
        return Heading(self(f"{key}_heading"), number)

    def section(self, key: str, number: int | None = None) -> list[Block]:
        return [self.heading(key, number), self.text(key)]


class HandoutSetting:
    def __init__(self, say: Locale, edition: Edition, rules: Rules, seed: int) -> None:
        self.say, self.edition, self.rules, self.seed = say, edition, rules, seed
        self.odds, self.blank = Odds(edition.die_sides), SheetInPlay.blank(edition, rules)
        # With the program's version, as another version may draw other tasks from the seed.
        self.seed_label = say("labels.seed", seed=seed, release=__version__)

    def for_classic(self) -> "HandoutSetting":
        return HandoutSetting(self.say, load_edition(DEFAULT_EDITION), self.rules, self.seed)

    def wording(self, table: str, /, **more: object) -> Wording:
        odds = self.odds
        dice = {"rolls": odds.rolls, "likeliest": odds.likeliest, "most": odds.ways(odds.likeliest)}
        return Wording(self.say, table, {**self.edition.figures(self.rules), **dice, **more})

    def subtitle(self, *more: str) -> str:
        title = self.say.title(self.edition.title)
        return " · ".join((title, self.say(f"rules.{self.rules}"), *more))

    def levels_label(self, *levels: object) -> str:
        return self.say("labels.level", level=self.say.format_field(levels, "and"))

    def group_label(self, name: str) -> str:
        return self.say("labels.group", name=name) if 0 < len(name) < 3 else name

    def key_title(self, title: str) -> str:
        return self.say("labels.pair", label=self.say("worksheet.key_title"), text=title)

    def one_decimal(self, value: Fraction) -> str:
        return self.say.format_field(float(value), "decimal")

    def chance_of(self, ways: int, rolls: int | None = None) -> str:
        """9/36 = 1/4 = 25%, where only a rounded figure is called "about"."""
        rolls = rolls or self.odds.rolls
        share = Fraction(ways, rolls)
        fraction = " = ".join(dict.fromkeys((f"{ways}/{rolls}", str(share))))
        if (1000 * share).denominator > 1:
            return self.say("chance.about", fraction=fraction, percent=rounded(100 * share))
        is_whole = (100 * share).denominator == 1
        percent = str(100 * share) if is_whole else self.one_decimal(100 * share)
        return self.say("chance.exact", fraction=fraction, percent=percent)

    def changes(self) -> Iterator[Text]:
        """The edition's own rules."""
        say = self.say
        for change in self.edition.changes:
            text = " ".join(filter(None, map(say.words, change)))
            yield Text(text, small=True, users=isinstance(change.text, str))
        for legend in self.edition.face.legends:
            gives = (f"**{say(f'symbols.{sign}')}:** {say.words(text)}" for sign, text in legend)
            yield Text(". ".join(gives) + ".", small=True)

    def reminder(self, only_dice: bool = False) -> list[Block]:
        """Of what the pictures of an expansion do not show."""
        texts = [] if only_dice else list(self.changes())
        usual = self.for_classic().edition.crosses_to_lock
        if self.edition.crosses_to_lock != usual and not only_dice:
            texts.append(Text(self.wording("changes")(f"lock_{self.rules}"), small=True))
        if self.odds != Odds():
            texts.append(Text(self.say("changes.dice", sides=self.odds.sides), small=True))
        return [Panel(texts)] if texts else []

    def points_table(self) -> TextTable:
        counts = range(1, self.edition.most_counted + 1)
        return self.by_crosses(counts, map(points_for, counts))

    def by_crosses(self, counts: range, points: Iterable[object]) -> TextTable:
        header = [self.say("sheet.crosses"), *map(str, counts)]
        line = [self.say("sheet.points"), *map(str, points)]
        return TextTable([header, line], [2.6] + [1] * len(counts))

    def by_sum(self, *lines: Sequence[object], height: float = 1) -> TextTable:
        """Each line is its label and a cell for each sum, or its label alone to be filled in."""
        header = [self.say("chance.sum"), *map(str, self.odds.sums)]
        body = [[*map(str, line), *[""] * (len(header) - len(line))] for line in lines]
        return TextTable([header, *body], [3.2] + [1] * len(self.odds.sums), height)

    def ways_table(self) -> TextTable:
        label = self.say("chance.ways_in", rolls=self.odds.rolls)
        return self.by_sum([label, *map(self.odds.ways, self.odds.sums)])

    def sum_grid(self, marked: Sequence[tuple[int, int]] = (), is_filled: bool = True) -> TextTable:
        faces = self.odds.faces
        lines = [[str(a), *(str(a + b) if is_filled else "" for b in faces)] for a in faces]
        return TextTable([["+", *map(str, faces)], *lines], marked=marked)


def sum_chart(counts: dict[int, int], height: float = 8) -> Bars:
    return Bars([(str(n), count, str(count)) for n, count in counts.items()], True, height=height)


def sums_of(result: SheetResult) -> dict[str, int]:
    """Of a sheet whose boxes are all known."""
    return {name: figure or 0 for name, figure in result.sum_line.items()}


def working(result: SheetResult) -> str:
    """10 + 6 + 36 + 28 − 10 = 70"""
    *rows, penalties, total = sums_of(result).values()
    return f"{plus(rows)} − {penalties} = {total}".replace("-", "−")


def plus(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def rounded(value: Fraction) -> int:
    """Halves go up, as they do at school."""
    return int(value + Fraction(1, 2))
