"""A task is a question with its answer. A paper and its key lay out the same tasks alike."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    Heading,
    Lines,
    Page,
    Panel,
    Scale,
    Slide,
    Text,
    TextTable,
)
from qwixx_tools.teaching.setting import HandoutSetting

BESIDE = (1, 1.45)  # the words, and their picture


class Task(NamedTuple):
    heading: str
    question: Sequence[Block]
    answer: Sequence[str]
    lines: int  # to write on
    picture: Sequence[Block] = ()
    solved: Sequence[Block] = ()  # the key's picture
    is_wide: bool = False  # its picture stands under the question

    def adding(self, *more: Block | str) -> "Task":
        """With `more` under the question."""
        blocks = (Text(part) if isinstance(part, str) else part for part in more)
        return self._replace(question=[*self.question, *blocks])

    def also_answering(self, line: str) -> "Task":
        return self._replace(answer=[*self.answer, line])

    def beside(self, *picture: Block, solved: Sequence[Block] = ()) -> "Task":
        """What a picture has in bold or marked is an answer, which only the key shows."""
        return self._replace(picture=list(map(_unsolved, picture)), solved=solved or picture)

    def above(self, *picture: Block, solved: Sequence[Block] = ()) -> "Task":
        return self.beside(*picture, solved=solved)._replace(is_wide=True)

    def columns(self, number: int, is_key: bool) -> list[Sequence[Block]]:
        """Its words, and any picture that stands beside them."""
        asked = [Heading(self.heading, number), *self.question]
        picture = self.solved if is_key else self.picture
        room = [Lines(self.lines)] if self.lines else []
        reply: Sequence[Block] = [Panel(list(map(Text, self.answer)))] if is_key else room
        if self.is_wide or not picture:
            return [[*asked, *picture, *reply]]
        return [[*asked, *reply], picture]

    def slides(self) -> list[Slide]:
        """The question, and then its answer."""
        heading, answer = f"**{self.heading}**", Panel(list(map(Text, self.answer)))
        return [
            Slide(heading, [*self.question, *self.picture]),
            Slide(heading, [*self.question[1:], *self.solved, answer]),
        ]


def _unsolved(block: Block) -> Block:
    if isinstance(block, TextTable):
        lines = [["" if cell.startswith("**") else cell for cell in line] for line in block.lines]
        return block._replace(lines=lines, marked=())
    return block._replace(marks=()) if isinstance(block, Scale) else block


class TaskPage(NamedTuple):
    """A page for a pupil, which does not show the level unless it is told to."""

    title: str
    subtitle: str
    parts: Sequence[list[Task] | Block]  # the tasks of one list stand side by side
    first_number: int = 1

    @property
    def tasks(self) -> list[Task]:
        return [task for part in self.parts if isinstance(part, list) for task in part]

    def paper(self, *labels: str) -> Page:
        subtitle = " · ".join((self.subtitle, *labels))
        return Page(self.title, subtitle, self._blocks(is_key=False), name_line=True)

    def key(self, setting: HandoutSetting, *levels: int) -> Page:
        subtitle = f"{self.subtitle} · {setting.levels_label(*levels)}"
        return Page(setting.key_title(self.title), subtitle, self._blocks(is_key=True))

    def _blocks(self, is_key: bool) -> list[Block]:
        numbers = count(self.first_number)

        def abreast(tasks: list[Task]) -> Columns:
            columns = [column for task in tasks for column in task.columns(next(numbers), is_key)]
            has_picture_on_the_right = len(columns) == 2 and tasks[-1].picture
            return Columns(columns, BESIDE if has_picture_on_the_right else None)

        return [abreast(part) if isinstance(part, list) else part for part in self.parts]
