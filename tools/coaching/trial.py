"""Writes templates/trial.toml: what each rule scores in the unit's test game, on average."""

from collections import deque
from pathlib import Path
from random import Random
from statistics import fmean

from qwixx_tools import load_edition
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.teaching.unit.trial import (
    NO_LIMIT,
    Rule,
    coachs_rule,
    pupils_rule,
    trial_rolls,
    turns,
)

GAMES = 2000


def average(rules: Rules, rule: Rule, games: int) -> float:
    blank = SheetInPlay.blank(load_edition("classic"), rules)
    lasts = (deque(turns(blank, trial_rolls(Random(n)), rule), 1)[0] for n in range(games))
    return fmean(scored(last.sheet.sheet(), rules).total for last in lasts)


def main() -> None:
    lines = ["# Written by tools/coaching/trial.py.", f"games = {GAMES}"]
    for rules in Rules:
        tables = {
            "by_skips": {n: pupils_rule(n, NO_LIMIT) for n in range(6)},
            "by_penalty": {n: pupils_rule(2, n) for n in (2, 3, 4, 5, NO_LIMIT)},
        }
        lines += ["", f"[{rules}]", f"coach = {average(rules, coachs_rule(rules), GAMES):.1f}"]
        for name, table in tables.items():
            cells = (f"{n} = {average(rules, rule, GAMES):.1f}" for n, rule in table.items())
            lines.append(f"{name} = {{ {', '.join(cells)} }}")
    target = Path(__file__).parents[2] / "templates" / "trial.toml"
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
