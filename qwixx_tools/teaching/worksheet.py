"""A worksheet and its answer key: the mixed one, one on a topic, or the odds page."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.teaching.blocks import HandoutSetting, Page
from qwixx_tools.teaching.phrases import by_sum, key_title, reminder, subtitle
from qwixx_tools.teaching.tasks import BESIDE, SideBySide, Task, TaskPage
from qwixx_tools.teaching.topics import chance, decisions, mixed, rules, scoring, two_dice
from qwixx_tools.teaching.topics.setter import TaskSetter, UnsuitedError

MOST_VERSIONS = len(ascii_uppercase)

TOPICS = {
    "scoring": scoring.PAPERS,
    "rules": rules.PAPERS,
    "chance": chance.PAPERS,
    "decisions": decisions.PAPERS,
}
_MIXED = (mixed.score, mixed.mistake, mixed.choice, mixed.chance, mixed.game)
_LAST_ON_ODDS = {1: chance.likelier, 2: chance.expect, 3: chance.roller}


class Worksheet(NamedTuple):
    """The key has the same layout as the paper, so that they lie side by side."""

    page: TaskPage
    key_title: str
    labels: Sequence[str]  # of the subtitle
    level_label: str  # one of them, which a pupil need not see

    def paper(self, shows_level: bool = True) -> Page:
        shown = (label for label in self.labels if shows_level or label != self.level_label)
        return self.page.page(" · ".join(shown))

    def key(self) -> Page:
        return self.page.key(self.key_title, " · ".join(self.labels))


def worksheet(
    setting: HandoutSetting, level: int, version: int, topic: str | None = None
) -> Worksheet:
    s, say = TaskSetter(setting, level, f"{setting.seed}:{level}:{version}"), setting.say
    tasks = _on_topic(s, topic, setting.seed + version) if topic else [kind(s) for kind in _MIXED]
    title = say(f"topics.{topic}" if topic else "worksheet.title")
    laid_out: Sequence[Task | SideBySide] = tasks
    if not topic:
        laid_out = [*tasks[:-2], SideBySide(tasks[-2:], BESIDE)]
    parts = [*reminder(setting, only_dice=topic == "chance"), *laid_out]
    label, letter = say("labels.level", level=level), ascii_uppercase[version]
    labels = subtitle(setting), label, say("labels.version", version=letter), setting.seed_label
    key = key_title(say, title) if topic else say("worksheet.key_title")
    return Worksheet(TaskPage(title, parts), key, labels, label)


def odds_page(setting: HandoutSetting, level: int) -> Worksheet:
    """A probability lesson on one page, which shows no answer before it has been found."""
    s, say = TaskSetter(setting, level, f"{setting.seed}:{level}"), setting.say
    lines = ([say(f"chance.{label}")] for label in ("prediction", "tally", "count"))
    trying = s.task("try_it", {}, [by_sum(say, s.odds, *lines, height=1.8)], lines=0, is_wide=True)
    tasks = [trying, two_dice.fill_grid(s), two_dice.count_ways(s), _LAST_ON_ODDS[level](s)]
    page, label = TaskPage(say("odds.title"), tasks), say("labels.level", level=level)
    return Worksheet(page, key_title(say, page.title), [label, setting.seed_label], label)


def _on_topic(setter: TaskSetter, topic: str, turn: int) -> list[Task]:
    """The topic's papers take turns. A kind that does not suit the edition yields to the next."""
    papers, tasks = TOPICS[topic][setter.level], list[Task]()
    start = turn % len(papers)
    for kind in (kind for paper in (*papers[start:], *papers[:start]) for kind in paper):
        with suppress(UnsuitedError):
            tasks.append(kind(setter))
        if len(tasks) == len(papers[start]):
            break
    if not tasks:
        raise InputError(Problem("no_tasks", edition=setter.edition.name))
    return tasks
