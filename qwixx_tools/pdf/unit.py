"""The probability unit's three documents."""

from collections.abc import Sequence

from qwixx_tools.layout.paper import Paper
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.handouts import Handout
from qwixx_tools.pdf.slides import add_slides
from qwixx_tools.teaching.blocks import Lines, Page
from qwixx_tools.teaching.phrases import key_title
from qwixx_tools.teaching.pupils import groups_of
from qwixx_tools.teaching.unit.unit import Unit


def draw_unit(unit: Unit, paper: Paper, look: Look, on_screen: Look) -> list[Document]:
    """For the pupils, for the teacher and for the projector."""
    title = look.say("unit.title")
    for_class, slides = Document(title, look), Document(title, on_screen)
    for_teacher = Document(key_title(look.say, title), look)
    for_class.set_two_sided("long-edge")
    stacks = []
    # A pupil who joins later is printed alone, and may sit with any group.
    shows_groups = len(groups_of(unit.pupils)) > 1
    for leaf in unit.leaves():
        start = for_class.pages + 1
        sides = {level: _sides(for_class, pages, paper) for level, pages in leaf.items()}
        for pupil in unit.pupils:
            group = unit.group_label(pupil.group) if shows_groups else ""
            for side in sides[pupil.level]:
                side.add(pupil.name, pupil.tag(look.say), group)
        stacks.append(range(start, for_class.pages + 1))
    for page in unit.for_teacher(stacks):
        Handout(for_teacher, page, paper).add()
    add_slides(slides, unit.slides())
    return [for_class, for_teacher, slides]


def _sides(document: Document, pages: Sequence[Page], paper: Paper) -> list[Handout]:
    """Large print runs on, and then needs an even count so that no two pupils share a leaf."""
    sides = [Handout(document, page, paper) for page in pages]
    if sum(len(side.pages) for side in sides) % 2:
        room = pages[-1]._replace(title=document.say("unit.working"), blocks=[Lines(14)])
        sides.append(Handout(document, room, paper))
    return sides
