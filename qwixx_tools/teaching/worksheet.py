"""A worksheet and its answer key: the mixed one, or one on a topic."""

from contextlib import suppress
from string import ascii_uppercase

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.teaching.blocks import Block, Columns, HandoutSetting, Page
from qwixx_tools.teaching.phrases import key_title, reminder, subtitle
from qwixx_tools.teaching.tasks import BESIDE, Task
from qwixx_tools.teaching.topics import chance, decisions, mixed, rules, scoring
from qwixx_tools.teaching.topics.setter import TaskSetter, UnsuitedError

MOST_VERSIONS = len(ascii_uppercase)

TOPICS = {
    "scoring": scoring.PAPERS,
    "rules": rules.PAPERS,
    "chance": chance.PAPERS,
    "decisions": decisions.PAPERS,
}


class Worksheet:
    """One version. The key has the same layout as the paper, so that they lie side by side."""

    def __init__(
        self, setting: HandoutSetting, level: int, version: int, topic: str | None = None
    ) -> None:
        self.setting, self.level, self.version, self.topic = setting, level, version, topic
        setter = TaskSetter(setting, level, f"{setting.seed}:{level}:{version}")
        turn = setting.seed + version
        self.tasks = _on_topic(setter, topic, turn) if topic else _mixed(setter)

    def paper(self, shows_level: bool = True) -> Page:
        title = self.setting.say(f"topics.{self.topic}" if self.topic else "worksheet.title")
        return Page(title, self._subtitle(shows_level), self._blocks(False), name_line=True)

    def key(self) -> Page:
        say = self.setting.say
        topic = self.topic and key_title(say, say(f"topics.{self.topic}"))
        return Page(topic or say("worksheet.key_title"), self._subtitle(True), self._blocks(True))

    def _subtitle(self, shows_level: bool) -> str:
        say, version = self.setting.say, ascii_uppercase[self.version]
        level = [say("labels.level", level=self.level)] if shows_level else []
        labels = *level, say("labels.version", version=version), self.setting.seed_label
        return subtitle(self.setting, *labels)

    def _blocks(self, is_key: bool) -> list[Block]:
        tasks = list(enumerate(self.tasks, 1))
        blocks: list[Block] = [task.block(number, is_key) for number, task in tasks]
        if not self.topic:
            blocks[-2:] = [Columns([task.stacked(n, is_key) for n, task in tasks[-2:]], BESIDE)]
        return [*reminder(self.setting, only_dice=self.topic == "chance"), *blocks]


def _mixed(setter: TaskSetter) -> list[Task]:
    return [
        mixed.score_task(setter, setter.score()),
        mixed.mistake_task(setter, setter.mistake()),
        mixed.choice_task(setter, setter.choice()),
        mixed.chance_task(setter, setter.chance()),
        mixed.game_task(setter, setter.game()),
    ]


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
