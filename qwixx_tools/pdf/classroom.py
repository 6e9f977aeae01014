"""What is printed for a class: one document for the pupils, and one for their teacher."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_uppercase

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import Paper
from qwixx_tools.league.seating import Seat, tables_in
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.handouts import Handout
from qwixx_tools.pdf.sheet_pages import SheetRun, add_sheets
from qwixx_tools.teaching.blocks import Lines, Page, Slide
from qwixx_tools.teaching.class_pack import lesson_plan, pool_form, tally_form
from qwixx_tools.teaching.pupils import Pupil, levels_of, roster
from qwixx_tools.teaching.rules_page import rules_page
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.tasks import TaskPage
from qwixx_tools.teaching.teach_page import teach_page
from qwixx_tools.teaching.unit import Unit


class Classroom:
    def __init__(
        self, title: str, setting: HandoutSetting, pupils: Sequence[Pupil], paper: Paper, look: Look
    ) -> None:
        self.setting, self.say, self.pupils, self.paper = setting, setting.say, pupils, paper
        self.for_class = Document(title, look)
        self.for_teacher = Document(setting.key_title(title), look)

    def add_worksheets(
        self, make: Callable[[int, int], TaskPage], versions: int, shows_level: bool
    ) -> None:
        """`make` takes a level and a version. The versions take turns down the list."""
        setting, pupils = self.setting, self.pupils
        dealt = [(pupil.level, place % versions) for place, pupil in enumerate(pupils)]
        papers, lists = {}, {}
        for level, version in sorted(set(dealt)):
            page = make(level, version)
            paper = page.paper(setting.levels_label(level)) if shows_level else page.paper()
            papers[level, version] = Handout(self.for_class, paper, self.paper)
            self._tell_teacher([page.key(setting, level)])
            letter = ascii_uppercase[version] if versions > 1 else ""
            label = setting.levels_label(f"{level}{letter}")
            lists[label] = [pupil for pupil in pupils[version::versions] if pupil.level == level]
        for pupil, which in zip(pupils, dealt, strict=True):
            papers[which].add(pupil.name, pupil.tag(self.say))
        if not shows_level or any(pupil.number for pupil in pupils):
            who_has_which = list(roster(self.say, lists))
            self._tell_teacher([Page(self.say("forms.levels_title"), "", who_has_which)])

    def add_tables(
        self, seats: Sequence[Seat], sheets: Sequence[DealtSheet], versions: int
    ) -> None:
        """What a class pack's plan names beside the worksheets."""
        setting, theme, tables = self.setting, self.for_class.theme, tables_in(seats)
        labels = [self.say("sheet.table", number=name) for _, name in tables]
        grid = choose_grid(self.paper, None, geometry_of(setting.edition, theme.geometry), theme)
        add_sheets(self.for_class, SheetRun(sheets, grid, setting.rules))
        # On pages of their own, so that the named ones stay in order when they are cut.
        spares = [DealtSheet(sheet.edition, sheet.lucky_numbers) for sheet in sheets]
        add_sheets(self.for_class, SheetRun(spares, grid, setting.rules))
        for page in (rules_page(setting), tally_form(setting)):
            handout = Handout(self.for_class, page, self.paper)
            for label in labels:
                handout.add(label)
        sizes = [len(players) for players in tables.values()]
        plan = lesson_plan(setting, sizes, levels_of(self.pupils), versions)
        self._tell_teacher([plan, teach_page(setting), pool_form(setting, labels)])

    def add_unit(self) -> list[Slide]:
        """Gives its slides, which are a third document."""
        unit = Unit(self.setting, self.pupils)
        self.for_class.set_two_sided("long-edge")
        stacks = []
        for lesson in unit.lessons:
            start = self.for_class.pages + 1
            leaves = {level: self._leaf(lesson.pages[level]) for level in levels_of(self.pupils)}
            for pupil in self.pupils:
                # A pupil who joins later is printed alone, and may sit with any group.
                group = self.setting.group_label(pupil.group) if len(unit.groups) > 1 else ""
                for side in leaves[pupil.level]:
                    side.add(pupil.name, pupil.tag(self.say), group)
            stacks.append(range(start, self.for_class.pages + 1))
        self._tell_teacher(unit.for_teacher(stacks))
        return unit.slides()

    def _leaf(self, pages: Sequence[TaskPage]) -> list[Handout]:
        """Large print runs on, and then needs an even count so that no two pupils share a leaf."""
        sides = [Handout(self.for_class, page.paper(), self.paper) for page in pages]
        if sum(len(side.pages) for side in sides) % 2:
            room = sides[-1].page._replace(title=self.say("unit.working"), blocks=[Lines(14)])
            sides.append(Handout(self.for_class, room, self.paper))
        return sides

    def _tell_teacher(self, pages: Iterable[Page]) -> None:
        for page in pages:
            Handout(self.for_teacher, page, self.paper).add()
