"""Everything that the page can ask for, and the keeper that answers it."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from qwixx_tools.files import MEGABYTE
from qwixx_tools.keeper import changes, coaching, crosses, dice, history, people, renaming
from qwixx_tools.keeper.games import KeptGame, Visitor
from qwixx_tools.keeper.practice import practice_view, review_practice
from qwixx_tools.keeper.printing import print_form
from qwixx_tools.keeper.protocol import Answer, Context, Refusal, parameters_of, read_body
from qwixx_tools.keeper.readings import check_file, import_file, read_pasted
from qwixx_tools.keeper.scanning import scan_photo
from qwixx_tools.keeper.setup import setup_view
from qwixx_tools.keeper.sheet_layout import show_layout
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.views import game_view
from qwixx_tools.keeper.wording import page_words, refusal
from qwixx_tools.problems import InputError, Problem


class Command(NamedTuple):
    """`kind` tells a server where it may run.

    Only a "change" writes. A "slow" or "picture" command may run in another thread than the
    changes, but no two "picture" commands at once: neither reportlab nor pdfium allows that.
    """

    kind: Literal["quick", "change", "slow", "picture"]
    run: Callable[..., Answer | KeptGame]  # a game that it gives is saved, and then shown
    largest_upload: int = 0


COMMANDS = {
    "setup": Command("quick", setup_view),
    "layout": Command("quick", show_layout),
    "game": Command("quick", game_view),
    "open-games": Command("quick", history.open_games),
    "check-paper": Command("quick", changes.check_paper),
    "keep-paper": Command("change", changes.keep_paper),
    "start": Command("change", changes.start),
    "again": Command("change", changes.play_again),
    "end": Command("change", changes.end),
    "discard": Command("change", changes.discard),
    "coach": Command("change", changes.allow_coach),
    "date": Command("change", changes.set_date),
    "edition": Command("change", changes.set_edition),
    "cross": Command("change", crosses.cross),
    "take-back": Command("change", crosses.take_back),
    "mend-in": Command("change", crosses.mend_in),
    "mend-out": Command("change", crosses.mend_out),
    "figures": Command("change", crosses.set_figures),
    "join": Command("change", people.join),
    "add-sheet": Command("change", people.add_sheet),
    "leave": Command("change", people.leave),
    "return": Command("change", people.come_back),
    "rename": Command("change", people.rename),
    "claim": Command("change", people.claim_seat),
    "claim-hosting": Command("change", people.claim_hosting),
    "answer-claim": Command("change", people.answer_claim),
    "answer-hosting": Command("change", people.answer_hosting),
    "withdraw-claims": Command("change", people.withdraw_claims),
    "dice": Command("change", dice.set_dice),
    "roll": Command("change", dice.roll),
    "rename-everywhere": Command("change", renaming.rename_everywhere),
    "import": Command("change", import_file, 25 * MEGABYTE),
    "undo-change": Command("change", history.undo_change),
    "check-import": Command("slow", check_file, 25 * MEGABYTE),
    "check-renaming": Command("slow", renaming.check_renaming),
    "history": Command("slow", history.history_view),
    "player": Command("slow", history.player_view),
    "shelf": Command("slow", history.shelf_view),
    "download-history": Command("slow", history.download),
    "advice": Command("slow", coaching.advice_view),
    "review": Command("slow", coaching.review_game),
    "practice": Command("slow", practice_view),
    "review-practice": Command("slow", review_practice),
    "read": Command("slow", read_pasted),
    "print": Command("picture", print_form, 30 * MEGABYTE),
    "scan": Command("picture", scan_photo, 25 * MEGABYTE),
}


class Call(NamedTuple):
    name: str  # of a command
    body: str | bytes  # JSON
    visitor: Visitor
    language: str
    upload: bytes = b""


class Keeper:
    def __init__(
        self,
        store: Store,
        on_change: Callable[[KeptGame], None] = lambda game: None,
        give_way: Callable[[], object] = lambda: None,
    ) -> None:
        """A server hears of each committed game, and may hold up a slow command in `give_way`."""
        self._store, self._on_change, self._give_way = store, on_change, give_way

    def answer(self, call: Call) -> Answer:
        """A change is on the disk by the time that this returns."""
        if call.name in COMMANDS and COMMANDS[call.name].kind == "change":
            return self.answer_together([call])[0]
        return self._answer_or_refuse(call)

    def answer_together(self, calls: Sequence[Call]) -> list[Answer]:
        """Makes changes in their order, with one commit. If that fails, none of them is made."""
        answers = [self._answer_or_refuse(call) for call in calls]
        try:
            changed = self._store.commit()
        except sqlite3.Error:
            return [refusal(Problem("not_saved"), call.language) for call in calls]
        for game in changed:
            self._on_change(game)
        return answers

    def _answer_or_refuse(self, call: Call) -> Answer:
        try:
            return self._run(call)
        except InputError as error:
            return refusal(error.found, call.language)
        except sqlite3.Error:
            return refusal(Problem("not_saved"), call.language)
        except Exception:
            # A bug of ours must not cost the other taps that share this commit.
            logging.getLogger(__name__).exception("%s failed", call.name)
            return Refusal("failed", page_words(call.language)("page.failed"))

    def _run(self, call: Call) -> Answer:
        if call.name not in COMMANDS:
            raise InputError(Problem("bad_request", detail="there is no such command"))
        command, store, visitor = COMMANDS[call.name], self._store, call.visitor
        context = Context(store, visitor, page_words(call.language), call.upload, self._give_way)
        given = read_body(command.run, command.kind == "change", call.body)
        request = f"{visitor.device[:12]}:{given['request']}" if "request" in given else ""
        if request and (changed_already := store.answered(request)):
            return game_view(context, changed_already)
        given |= {"context": context, "visitor": visitor}
        if "game" in given:
            given["game"] = store.game(given["game"], given["game_key"])
        answer = command.run(**{name: given[name] for name in parameters_of(command.run)})
        if not isinstance(answer, KeptGame):
            return answer
        store.save([answer], request)
        return game_view(context, store.game(answer.id))
