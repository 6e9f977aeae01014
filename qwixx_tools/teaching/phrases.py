"""Sentences and tables that several handouts need."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import SheetResult
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import Bars, Block, HandoutSetting, Panel, Text, TextTable
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.words.locales import Locale


def sums_of(result: SheetResult) -> dict[str, int]:
    """Of a sheet whose boxes are all known."""
    return {name: figure or 0 for name, figure in result.sum_line.items()}


def sum_labels(say: Locale, edition: Edition) -> list[str]:
    own = [say.words(field.label) for field in edition.face.sum_fields]
    colors = [say.format_field(color, "Row") for color in COLORS]
    return [*colors, *own, say("sums.penalties"), say("sums.total")]


def answer_cell(answer: int, is_key: bool) -> str:
    return f"**{answer}**" if is_key else ""


def working(result: SheetResult) -> str:
    """10 + 6 + 36 + 28 − 10 = 70"""
    *rows, penalties, total = sums_of(result).values()
    return f"{plus(rows)} − {penalties} = {total}".replace("-", "−")


def plus(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def rounded(value: Fraction) -> int:
    """Halves go up, as they do at school."""
    return int(value + Fraction(1, 2))


def one_decimal(say: Locale, value: Fraction) -> str:
    return say.format_field(float(value), "decimal")


def chance_of(say: Locale, ways: int, rolls: int) -> str:
    """9/36 = 1/4 = 25%, where only a rounded figure is called "about"."""
    share = Fraction(ways, rolls)
    fraction = " = ".join(dict.fromkeys((f"{ways}/{rolls}", str(share))))
    if (1000 * share).denominator > 1:
        return say("chance.about", fraction=fraction, percent=rounded(100 * share))
    is_whole = (100 * share).denominator == 1
    percent = str(100 * share) if is_whole else one_decimal(say, 100 * share)
    return say("chance.exact", fraction=fraction, percent=percent)


def key_title(say: Locale, title: str) -> str:
    return say("labels.pair", label=say("worksheet.key_title"), text=title)


def subtitle(setting: HandoutSetting, *more: str) -> str:
    say = setting.say
    return " · ".join((say.title(setting.edition.title), say(f"rules.{setting.rules}"), *more))


def changes(setting: HandoutSetting) -> Iterator[Text]:
    """The edition's own rules."""
    say, edition = setting.say, setting.edition
    for change in edition.changes:
        text = " ".join(filter(None, map(say.words, change)))
        yield Text(text, small=True, users=isinstance(change.text, str))
    for legend in edition.face.legends:
        gives = (f"**{say(f'symbols.{symbol}')}:** {say.words(text)}" for symbol, text in legend)
        yield Text(". ".join(gives) + ".", small=True)


def reminder(setting: HandoutSetting, only_dice: bool = False) -> list[Block]:
    """Of what the pictures of an expansion do not show."""
    edition = setting.edition
    texts = [] if only_dice or edition.is_plain else list(changes(setting))
    if edition.die_sides != Odds().sides:
        texts.append(Text(setting.say("changes.dice", sides=edition.die_sides), small=True))
    return [Panel(texts)] if texts else []


def points_table(say: Locale, edition: Edition) -> TextTable:
    counts = range(1, edition.most_counted + 1)
    return by_crosses(say, counts, map(points_for, counts))


def by_crosses(say: Locale, counts: range, points: Iterable[object]) -> TextTable:
    lines = [[say("sheet.crosses"), *map(str, counts)], [say("sheet.points"), *map(str, points)]]
    return TextTable(lines, [2.6] + [1] * len(counts))


def by_sum(say: Locale, odds: Odds, *lines: Sequence[object], height: float = 1) -> TextTable:
    """Each line is its label and a cell for each sum, or its label alone to be filled in."""
    header = [say("chance.sum"), *map(str, odds.sums)]
    body = [[*map(str, line), *[""] * (len(header) - len(line))] for line in lines]
    return TextTable([header, *body], [3.2] + [1] * len(odds.sums), height)


def ways_table(say: Locale, odds: Odds) -> TextTable:
    return by_sum(say, odds, [say("chance.ways_in", rolls=odds.rolls), *map(odds.ways, odds.sums)])


def sum_grid(
    odds: Odds, is_filled: bool = True, marked: Sequence[tuple[int, int]] = ()
) -> TextTable:
    lines = [[str(a), *(str(a + b) if is_filled else "" for b in odds.faces)] for a in odds.faces]
    return TextTable([["+", *map(str, odds.faces)], *lines], marked=marked)


def sum_chart(counts: dict[int, int], height: float = 8, top: float | None = None) -> Bars:
    return Bars([(str(n), count, str(count)) for n, count in counts.items()], True, top, height)
