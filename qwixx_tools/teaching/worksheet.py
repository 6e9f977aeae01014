"""A worksheet: the mixed one, one on a topic, or the odds page."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.topics import chance, decisions, experiments, rules, scoring
from qwixx_tools.teaching.topics.setter import Kind, Papers, TaskSetter, UnsuitedError

MOST_VERSIONS = len(ascii_uppercase)


def _mistake(s: TaskSetter) -> Task:
    return s.lots.choice((rules.wrong_lock, scoring.wrong_sum))(s)


TOPICS = {
    "scoring": scoring.PAPERS,
    "rules": rules.PAPERS,
    "chance": chance.PAPERS,
    "decisions": decisions.PAPERS,
}
_MIXED: Papers = {
    level: [(scoring.score, _mistake, rules.choice, on_chance, scoring.game)]
    for level, on_chance in enumerate((chance.one_sum, chance.several_sums, chance.with_color), 1)
}
_ODDS = (experiments.try_it, experiments.fill_grid, experiments.count_ways)
_LAST_ON_ODDS = {1: chance.likelier, 2: chance.expect, 3: chance.roller}


def worksheet(
    setting: HandoutSetting, level: int, version: int, topic: str | None = None
) -> TaskPage:
    say, setter = setting.say, TaskSetter(setting, level, f"{setting.seed}:{level}:{version}")
    tasks = _tasks(setter, (TOPICS[topic] if topic else _MIXED)[level], setting.seed + version)
    rows = [[task] for task in tasks]
    if not topic:
        rows[-2:] = [tasks[-2:]]
    label = say("labels.version", version=ascii_uppercase[version])
    return TaskPage(
        say(f"topics.{topic}" if topic else "worksheet.title"),
        setting.subtitle(label, setting.seed_label),
        [*setting.reminder(only_dice=topic == "chance"), *rows],
    )


def odds_page(setting: HandoutSetting, level: int) -> TaskPage:
    """A probability lesson on one page, which shows no answer before it has been found."""
    setter = TaskSetter(setting, level, f"{setting.seed}:{level}")
    rows = [[setter.make(kind)] for kind in (*_ODDS, _LAST_ON_ODDS[level])]
    return TaskPage(setting.say("odds.title"), setting.seed_label, rows)


def _tasks(setter: TaskSetter, papers: Sequence[Sequence[Kind]], turn: int) -> list[Task]:
    """The papers take turns. A kind that does not suit the edition yields to the next."""
    start, tasks = turn % len(papers), []
    for kind in (kind for paper in (*papers[start:], *papers[:start]) for kind in paper):
        with suppress(UnsuitedError):
            tasks.append(setter.make(kind))
        if len(tasks) == len(papers[start]):
            break
    if not tasks:
        raise InputError(Problem("no_tasks", edition=setter.edition.name))
    return tasks
