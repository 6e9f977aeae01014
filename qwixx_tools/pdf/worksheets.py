"""Worksheets for a class and their keys, by themselves or in a class pack."""

from collections.abc import Callable, Sequence
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import Paper
from qwixx_tools.league.seating import Seat, tables_in
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.handouts import Handout
from qwixx_tools.pdf.seating import add_seating
from qwixx_tools.pdf.sheet_pages import SheetRun, add_sheets
from qwixx_tools.teaching.blocks import Block, HandoutSetting, Page
from qwixx_tools.teaching.lesson_plan import lesson_plan
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.pupils import Pupil, levels_of, numbers_explained, roster
from qwixx_tools.teaching.tallies import pool_form, tally_form
from qwixx_tools.teaching.teach_page import teach_page
from qwixx_tools.teaching.worksheet import Worksheet


class ClassSet(NamedTuple):
    """Two documents, and those who get a paper."""

    for_class: Document
    for_teacher: Document
    paper: Paper
    pupils: Sequence[Pupil]
    versions: int

    def add_papers(self, make: Callable[[int, int], Worksheet], shows_level: bool) -> None:
        """`make` takes a level and a version. The versions take turns down the list."""
        say = self.for_teacher.say
        levels, versions = levels_of(self.pupils), range(self.versions)
        used = {(pupil.level, n % self.versions) for n, pupil in enumerate(self.pupils)}
        wanted = [one for one in product(levels, versions) if shows_level or one in used]
        made = {which: make(*which) for which in wanted}
        papers = {
            which: Handout(self.for_class, one.paper(shows_level), self.paper)
            for which, one in made.items()
        }
        dealt: dict[tuple[int, int], list[str]] = {which: [] for which in made}
        for place, pupil in enumerate(self.pupils):
            papers[which := (pupil.level, place % self.versions)].add(pupil.name, pupil.tag(say))
            dealt[which].append(pupil.listed(say))
        for one in made.values():
            self._for_teacher(one.key())
        if not shows_level or any(pupil.number for pupil in self.pupils):
            letters = ascii_uppercase if self.versions > 1 else [""]
            lists = {
                say("labels.level", level=f"{level}{letters[version]}"): names
                for (level, version), names in dealt.items()
            }
            blocks: list[Block] = [*roster(lists), *numbers_explained(say, self.pupils)]
            self._for_teacher(Page(say("forms.levels_title"), "", blocks))

    def add_tables(
        self,
        setting: HandoutSetting,
        seats: Sequence[Seat],
        sheets: Sequence[DealtSheet],
        rules: Page,
    ) -> None:
        """What a class pack's plan names beside the worksheets."""
        say, edition, theme = setting.say, setting.edition, self.for_class.theme
        tables, odds = tables_in(seats), Odds(edition.die_sides)
        labels = [say("sheet.table", number=name) for _, name in tables]
        grid = choose_grid(self.paper, None, geometry_of(edition, theme.geometry), theme)
        add_sheets(self.for_class, SheetRun(sheets, grid, setting.rules))
        # On pages of their own, so that the named ones stay in order when they are cut.
        spares = [DealtSheet(sheet.edition, sheet.lucky_numbers) for sheet in sheets]
        add_sheets(self.for_class, SheetRun(spares, grid, setting.rules))
        for page in (rules, tally_form(say, odds)):
            handout = Handout(self.for_class, page, self.paper)
            for label in labels:
                handout.add(label)
        sizes = [len(players) for players in tables.values()]
        self._for_teacher(lesson_plan(setting, sizes, levels_of(self.pupils), self.versions))
        self._for_teacher(teach_page(setting))
        self._for_teacher(pool_form(say, odds, labels))

    def add_seating(self, seats: Sequence[Seat]) -> None:
        if seats[0].table != seats[-1].table:
            add_seating(self.for_teacher, self.paper, seats, None)

    def _for_teacher(self, page: Page) -> None:
        Handout(self.for_teacher, page, self.paper).add()
