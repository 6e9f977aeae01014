"""Findings in a player's words."""

from dataclasses import replace

from qwixx_tools.problems import Terms
from qwixx_tools.rules.finding import Finding
from qwixx_tools.words.locales import Locale, capital, load_locale


def explain(finding: Finding, say: Locale | None = None, terms: Terms = Terms.FLAGS) -> str:
    """Whose row it is, the rule, and what would mend it."""
    say = say or load_locale()
    phrase = say.unfilled(f"findings.{finding.code}.{finding.case}")
    if finding.legal_if_casual:
        phrase += " " + say.unfilled("findings.casual")
    values = dict(finding.values)
    if finding.legal_in:
        phrase += " " + say.unfilled("findings.other_edition")
        values |= {"editions": [say.title(title) for title in finding.legal_in.values()]}
        values |= {"edition": next(iter(finding.legal_in))}
    if finding.slip:
        place = "in_row" if values["slip_row"] else "default"
        phrase += " " + say.unfilled(f"slips.{finding.slip}.{place}")
    text = say.format(terms.apply(phrase), **values)
    subject = [finding.player, finding.row and say.row(finding.row)]
    if any(subject):
        return f"{', '.join(filter(None, subject))}: {text}"
    # A sentence that opens with a name keeps the name's own spelling.
    return text if phrase.startswith("{") and "rows" not in finding.values else capital(text)


def explain_beside(finding: Finding, say: Locale, terms: Terms = Terms.FLAGS) -> str:
    """For a place beside the sheet, which already says whose it is."""
    return capital(explain(replace(finding, player=None), say, terms))
