"""The rules on one page. They are the base game's, and a box says what an edition changes."""

from collections.abc import Iterator

from qwixx_tools.play.moves import Roll, allowed, colored_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS, Place, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Marks, Sheet
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    DicePicture,
    HandoutSetting,
    Heading,
    Page,
    Panel,
    RowsPicture,
    SheetPicture,
    Text,
)
from qwixx_tools.teaching.phrases import changes, points_table, subtitle, sums_of, working
from qwixx_tools.words.moves import move_name

# The rulebook's own examples. What follows from them is worked out below.
_ROLL = Roll((4, 1), {"red": 3, "yellow": 2, "green": 5, "blue": 6})
_FINISHED = ((2, 3, 6, 8), (3, 5, 8), (11, 10, 8, 7, 6, 3, 2), (12, 10, 9, 8, 7, 5, 3))
_PENALTIES = 2


def rules_page(setting: HandoutSetting, base: Edition) -> Page:
    say, rules = setting.say, setting.rules
    values, title = base.figures(rules), say.title(setting.edition.title).replace("*", "")

    def text(key: str, **more: object) -> Text:
        return Text(say(f"rules_page.{key}", **values, **more))

    def heading(key: str) -> Heading:
        return Heading(say(f"rules_page.{key}_heading"))

    blank = SheetInPlay.blank(base, rules)
    colored = min(allowed(colored_moves(blank, _ROLL)), key=lambda move: (move.skips, -move.number))
    turn: list[Block] = [
        heading("turn"),
        text("white"),
        text("colored"),
        DicePicture(*_ROLL),
        text(
            "roll",
            one=_ROLL.white[0],
            other=_ROLL.white[1],
            sum=_ROLL.white_sum,
            white=colored.number - _ROLL.colored[colored.row],
            face=_ROLL.colored[colored.row],
            row=colored.row,
            box=move_name(say, colored, blank.edition),
        ),
        heading("penalty"),
        text("penalty"),
    ]

    skipping = blank.after(Spot("red", 5), Spot("red", 7))
    red, green = base.rows["red"], base.rows["green"]
    locking = (*green.numbers[1:][: base.crosses_before_lock(rules)], green.numbers[-1])
    locked = blank.after(*(Spot("green", number) for number in locking))
    count = scored(locked.sheet(), rules).rows["green"]
    marking: list[Block] = [
        heading("skipping"),
        text("skipping"),
        RowsPicture(skipping, ["red"]),
        text("skipped", crossed=skipping.row("red").crossed, next=red.numbers[red.column[7] + 1]),
        heading("lock"),
        text(f"lock_{rules}"),
        *(Text(f"**{title}: {words}**") for words in _other_lock(setting, base)),
        RowsPicture(locked, ["green"], [Place("green", locking[-1]), Place("green", 0)]),
        text("locked", crosses=count.crosses, score=count.points),
        points_table(say, base),
    ]

    rows = {color: Marks(numbers) for color, numbers in zip(COLORS, _FINISHED, strict=True)}
    example = scored(Sheet(base, rows, _PENALTIES), rules)
    rows["green"] = rows["green"]._replace(lock=bool(example.rows["green"].locked))
    ending: list[Block] = [
        heading("end"),
        text("end"),
        text("scoring"),
        text("example", counts=[example.rows[c].crosses for c in COLORS], count=_PENALTIES),
        Text(f"**{working(example)}**"),
    ]
    questions = [f"five_{rules}", "together", "passing", "order", "late", "tie"]
    own = setting.edition.figures(rules)
    asked = [Text(say(f"questions.{key}", **own), small=True) for key in questions]
    blocks: list[Block] = [
        Text(f"{say('rules_page.aim')} {say(f'rules_page.start_{rules}')}"),
        Columns([turn, marking]),
        Columns([ending, [SheetPicture(example.sheet, rules, sums_of(example))]]),
        Panel([heading("questions"), Columns([asked[:3], asked[3:]])]),
    ]
    if differences := list(_differences(setting, base)):
        blocks.insert(0, Text(say("changes.see_below", title=title)))
        blocks.append(_edition_panel(setting, differences))
    return Page(say("rules_page.title"), subtitle(setting), blocks)


def _edition_panel(setting: HandoutSetting, differences: list[Text]) -> Panel:
    say, edition = setting.say, setting.edition
    heading = Heading(say("changes.heading", title=say.title(edition.title)))
    picture = SheetPicture(Sheet(edition, {}), setting.rules)
    return Panel([Columns([[heading, *differences], [picture]], [2.3, 1])])


def _other_lock(setting: HandoutSetting, base: Edition) -> Iterator[str]:
    if (needed := setting.edition.crosses_to_lock) != base.crosses_to_lock:
        key = "changes.lock" if setting.rules is Rules.OFFICIAL else "changes.lock_casual"
        yield setting.say(key, needed=needed)


def _differences(setting: HandoutSetting, base: Edition) -> Iterator[Text]:
    say, edition = setting.say, setting.edition
    values = edition.figures(setting.rules)
    figures = []
    lasts = [row.numbers[-1] for row in edition.color_rows]
    pairs = [(edition.rows[color].numbers, base.rows[color].numbers) for color in COLORS]
    if edition.die_sides != base.die_sides:
        figures.append(say("changes.dice", sides=edition.die_sides))
    if any(set(ours) != set(usual) for ours, usual in pairs):
        numbers = [number for ours, _ in pairs for number in ours]
        figures.append(say("changes.rows", low=min(numbers), high=max(numbers)))
    elif any(ours != usual for ours, usual in pairs):
        figures.append(say("changes.order", lasts=lasts))
    figures += _other_lock(setting, base)
    if (most := edition.most_counted) != base.most_counted:
        figures.append(say("changes.cap", most=most, score=points_for(most)))
    if (edition.penalties, edition.penalty_points) != (base.penalties, base.penalty_points):
        figures.append(say("changes.penalties", **values))

    yield from changes(setting)
    if figures:
        yield Text(" ".join(figures), small=True)
