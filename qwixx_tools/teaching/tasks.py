"""A task is a question with its answer. A paper and its key lay out the same tasks alike."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Block, Columns, Heading, Lines, Page, Panel, Slide, Text

BESIDE = (1, 1.45)  # the words, and their picture


class Task(NamedTuple):
    heading: str
    question: Sequence[Block]
    answer: Sequence[str]
    picture: Sequence[Block] = ()
    solved: Sequence[Block] = ()  # the key's picture, where it differs
    lines: int = 2
    is_wide: bool = False  # its picture stands under the question

    def shown(self, is_key: bool) -> Sequence[Block]:
        return self.solved if is_key and self.solved else self.picture

    def stacked(self, number: int, is_key: bool) -> list[Block]:
        picture = self.shown(is_key) if self.is_wide else ()
        room = [Lines(self.lines)] if self.lines else []
        reply: Sequence[Block] = [Panel(list(map(Text, self.answer)))] if is_key else room
        return [Heading(self.heading, number), *self.question, *picture, *reply]

    def block(self, number: int, is_key: bool) -> Columns:
        words = self.stacked(number, is_key)
        if self.is_wide or not self.picture:
            return Columns([words])
        return Columns([words, self.shown(is_key)], BESIDE)

    def slides(self) -> list[Slide]:
        """The question, and then its answer."""
        heading, answer = f"**{self.heading}**", Panel(list(map(Text, self.answer)))
        return [
            Slide(heading, [*self.question, *self.picture]),
            Slide(heading, [*self.question[1:], *self.shown(True), answer]),
        ]


class SideBySide(NamedTuple):
    tasks: Sequence[Task]
    widths: Sequence[float] | None = None


class TaskPage(NamedTuple):
    """A page for a pupil."""

    title: str
    parts: Sequence[Task | SideBySide | Block]
    first_number: int = 1

    @property
    def tasks(self) -> list[Task]:
        tasks: list[Task] = []
        for part in self.parts:
            if isinstance(part, SideBySide):
                tasks += part.tasks
            elif isinstance(part, Task):
                tasks.append(part)
        return tasks

    def page(self, subtitle: str) -> Page:
        return Page(self.title, subtitle, self._blocks(False), name_line=True)

    def key(self, title: str, subtitle: str) -> Page:
        return Page(title, subtitle, self._blocks(True))

    def _blocks(self, is_key: bool) -> list[Block]:
        numbers = count(self.first_number)

        def block(part: Task | SideBySide | Block) -> Block:
            if isinstance(part, SideBySide):
                columns = [task.stacked(next(numbers), is_key) for task in part.tasks]
                return Columns(columns, part.widths)
            return part.block(next(numbers), is_key) if isinstance(part, Task) else part

        return list(map(block, self.parts))
