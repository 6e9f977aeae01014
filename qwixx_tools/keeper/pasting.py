"""Pasted names and tallies: what they hold, or the question that their reading raises."""

from functools import partial

from qwixx_tools.jobs.classes import one_each, pupils_on
from qwixx_tools.jobs.handouts import with_pasted_tallies
from qwixx_tools.jobs.orders import HandoutOrder
from qwixx_tools.jobs.pasting import answering, pasted_list
from qwixx_tools.keeper.answers import Context, Refusal
from qwixx_tools.keeper.bodies import PastedText
from qwixx_tools.keeper.questions import question_or_refusal
from qwixx_tools.keeper.wording import reading_in_words
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale

# Notes on tallies come with their print job. Those on one pupil's level are plain from the form.
_NOTES_ON_NAMES = ("passed_over", "not_levels", "odd_levels")
_NO_LEVEL = 0


def read_pasted(context: Context, form: PastedText) -> Json | Refusal:
    contents = partial(_contents, say=context.say)
    try:
        return contents(form)
    except InputError as error:
        return question_or_refusal(error, form, contents, context.say)


def _contents(form: PastedText, say: Locale) -> Json:
    notes: list[Problem] = []
    options = answering(form.answers, form.accept, notes.append)
    if form.kind == "tallies":
        order = HandoutOrder(kind="tallies", edition=form.edition, seed=1)
        tallies = with_pasted_tallies(order, form.text, options).rolls or {}
        rolls = {name: sum(counts.values()) for name, counts in tallies.items()}
        return {"groups": [{"name": name, "rolls": count} for name, count in rolls.items()]}
    listed = one_each(pasted_list(form.text, options))
    levels = [pupil.level or None for pupil in pupils_on(listed, _NO_LEVEL, notes.append)]
    return {
        "pupils": [
            {"name": one.player, "level": level, "table": one.table}
            for one, level in zip(listed, levels, strict=True)
        ],
        "notes": [reading_in_words(note, say) for note in notes if note.code in _NOTES_ON_NAMES],
    }
