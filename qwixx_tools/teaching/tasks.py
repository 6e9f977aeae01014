"""A task is a question with its answer. A paper and its key lay out the same tasks alike."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Block, Columns, Heading, Lines, Page, Panel, Slide, Text

_BESIDE = (1, 1.45)  # the words, and their picture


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
        return Columns([words, self.shown(is_key)], _BESIDE)

    def slides(self, question: str) -> list[Slide]:
        """With one short `question` in place of its own, and then the end of its answer."""
        return [Slide(question, self.picture), Slide(self.answer[-1], self.shown(True))]


class TaskPage(NamedTuple):
    """A page for a pupil."""

    title: str
    parts: Sequence[Task | Block]
    pairs_last_two: bool = False  # tasks, which then stand side by side

    @property
    def tasks(self) -> list[Task]:
        return [part for part in self.parts if isinstance(part, Task)]

    def page(self, subtitle: str) -> Page:
        return Page(self.title, subtitle, self._blocks(False), name_line=True)

    def key(self, title: str, subtitle: str) -> Page:
        return Page(title, subtitle, self._blocks(True))

    def _blocks(self, is_key: bool) -> list[Block]:
        numbers = iter(range(1, len(self.parts) + 1))
        blocks = [p.block(next(numbers), is_key) if isinstance(p, Task) else p for p in self.parts]
        if self.pairs_last_two:
            last_two = list(enumerate(self.tasks, 1))[-2:]
            blocks[-2:] = [Columns([task.stacked(n, is_key) for n, task in last_two], _BESIDE)]
        return blocks
