"""The rules on one page. They are the base game's, and a box says what an edition changes."""

from collections.abc import Iterator

from qwixx_tools.play.moves import Roll, allowed, colored_moves
from qwixx_tools.rules.basics import COLORS, LOCK, Spot, points_for
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    DicePicture,
    Page,
    Panel,
    RowsPicture,
    SheetPicture,
    Text,
)
from qwixx_tools.teaching.setting import HandoutSetting, sums_of, working
from qwixx_tools.words.moves import move_name

# The rulebook's own examples. What follows from them is worked out below.
_ROLL = Roll((4, 1), {"red": 3, "yellow": 2, "green": 5, "blue": 6})
_FINISHED = ((2, 3, 6, 8), (3, 5, 8), (11, 10, 8, 7, 6, 3, 2), (12, 10, 9, 8, 7, 5, 3))
_PENALTIES = 2


def rules_page(setting: HandoutSetting) -> Page:
    say, rules, classic = setting.say, setting.rules, setting.for_classic()
    base, blank, words = classic.edition, classic.blank, classic.wording("rules_page")
    title = say.title(setting.edition.title).replace("*", "")
    changes = setting.wording("changes", title=title)

    move = min(allowed(colored_moves(blank, _ROLL)), key=lambda move: (move.skips, -move.number))
    (one, other), face = _ROLL.white, _ROLL.colored[move.row]
    colored = {"white": move.number - face, "face": face, "box": move_name(say, move, base)}
    turn: list[Block] = [
        words.heading("turn"),
        words.text("white"),
        words.text("colored"),
        DicePicture(*_ROLL),
        words.text("roll", one=one, other=other, sum=one + other, row=move.row, **colored),
        *words.section("penalty"),
    ]

    skipping, green = blank.after(Spot("red", 5), Spot("red", 7)), base.rows["green"].numbers
    locking = (*green[1:][: base.crosses_before_lock(rules)], green[-1])
    locked = blank.after(*(Spot("green", number) for number in locking))
    ringed = [Spot("green", green[-1]), Spot("green", LOCK)]
    other_lock = Text(f"**{title}: {changes(f'lock_{rules}')}**")
    marking: list[Block] = [
        *words.section("skipping"),
        RowsPicture(skipping, ["red"], strike=True),
        words.text("skipped", crossed=(5, 7), next=skipping.numbers_ahead("red")[0]),
        words.heading("lock"),
        words.text(f"lock_{rules}"),
        *([other_lock] if setting.edition.crosses_to_lock != base.crosses_to_lock else []),
        RowsPicture(locked, ["green"], ringed, strike=True),
        words.text("locked", crosses=locked.crosses_in("green"), score=locked.total),
        classic.points_table(),
    ]

    spots = (Spot(c, n) for c, numbers in zip(COLORS, _FINISHED, strict=True) for n in numbers)
    example = scored(blank.after(*spots)._replace(penalties=_PENALTIES).sheet(), rules)
    ending: list[Block] = [
        *words.section("end"),
        words.text("scoring"),
        words.text("example", counts=[example.rows[c].crosses for c in COLORS], count=_PENALTIES),
        Text(f"**{working(example)}**"),
    ]
    questions = [f"five_{rules}", "together", "passing", "order", "late", "tie"]
    asked = [Text(answer, small=True) for answer in map(setting.wording("questions"), questions)]
    blocks: list[Block] = [
        Text(f"{words('aim')} {words(f'start_{rules}')}"),
        Columns([turn, marking]),
        Columns([ending, [SheetPicture(example.sheet, rules, sums_of(example))]]),
        Panel([words.heading("questions"), Columns([asked[:3], asked[3:]])]),
    ]
    differences = list(setting.changes())
    if figures := " ".join(_other_figures(setting, base)):
        differences.append(Text(figures, small=True))
    if differences:
        picture = SheetPicture(Sheet(setting.edition, {}), rules)
        box = Panel([Columns([[changes.heading("box"), *differences], [picture]], [2.3, 1])])
        blocks = [changes.text("see_below"), *blocks, box]
    return Page(words("title"), setting.subtitle(), blocks)


def _other_figures(setting: HandoutSetting, base: Edition) -> Iterator[str]:
    edition, words = setting.edition, setting.wording("changes")
    pairs = [(edition.rows[color].numbers, base.rows[color].numbers) for color in COLORS]
    if edition.die_sides != base.die_sides:
        yield words("dice", sides=edition.die_sides)
    if any(set(ours) != set(usual) for ours, usual in pairs):
        numbers = [number for ours, _ in pairs for number in ours]
        yield words("rows", low=min(numbers), high=max(numbers))
    elif any(ours != usual for ours, usual in pairs):
        yield words("order", lasts=[ours[-1] for ours, _ in pairs])
    if edition.crosses_to_lock != base.crosses_to_lock:
        yield words(f"lock_{setting.rules}")
    if edition.most_counted != base.most_counted:
        yield words("cap", most=edition.most_counted, score=points_for(edition.most_counted))
    if (edition.penalties, edition.penalty_points) != (base.penalties, base.penalty_points):
        yield words("penalties")
