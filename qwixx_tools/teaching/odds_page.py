"""A probability lesson on one page, which shows no answer before it has been found."""

from qwixx_tools.teaching.blocks import HandoutSetting, Page
from qwixx_tools.teaching.phrases import by_sum, key_title
from qwixx_tools.teaching.tasks import TaskPage
from qwixx_tools.teaching.topics import chance, two_dice
from qwixx_tools.teaching.topics.setter import TaskSetter

_LAST_TASK = {1: chance.likelier, 2: chance.expect, 3: chance.roller}


class OddsPage:
    def __init__(self, setting: HandoutSetting, level: int) -> None:
        self.say, self.level, self.seed_label = setting.say, level, setting.seed_label
        s = TaskSetter(setting, level, f"{setting.seed}:{level}")
        lines = ([s.say(f"chance.{label}")] for label in ("prediction", "tally", "count"))
        trying = s.task(
            "try_it", {}, [by_sum(s.say, s.odds, *lines, height=1.8)], lines=0, is_wide=True
        )
        tasks = [trying, two_dice.fill_grid(s), two_dice.count_ways(s), _LAST_TASK[level](s)]
        self.page = TaskPage(s.say("odds.title"), tasks)

    def paper(self, shows_level: bool = True) -> Page:
        return self.page.page(self._subtitle(shows_level))

    def key(self) -> Page:
        return self.page.key(key_title(self.say, self.page.title), self._subtitle(True))

    def _subtitle(self, shows_level: bool) -> str:
        level = [self.say("labels.level", level=self.level)] if shows_level else []
        return " · ".join([*level, self.seed_label])
