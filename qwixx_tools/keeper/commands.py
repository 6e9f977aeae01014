"""Everything that the page can ask for, and the keeper that answers it."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from qwixx_tools.keeper import (
    bodies,
    changes,
    crosses,
    dice,
    history,
    importing,
    paper_games,
    people,
    renaming,
    review,
    views,
)
from qwixx_tools.keeper.answers import Answer, Context, Refusal
from qwixx_tools.keeper.changes import editing, saving
from qwixx_tools.keeper.coaching import advice_view
from qwixx_tools.keeper.games import KeptGame, Visitor
from qwixx_tools.keeper.pasting import read_pasted
from qwixx_tools.keeper.practice import practice_view
from qwixx_tools.keeper.printing import LARGEST_UPLOAD, print_form
from qwixx_tools.keeper.scanning import LARGEST_PHOTO, scan_photo
from qwixx_tools.keeper.setup import setup_view
from qwixx_tools.keeper.sheet_layout import show_layout
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.wording import page_words, refusal
from qwixx_tools.problems import InputError, Problem


class Command(NamedTuple):
    """`kind` tells a server where it may run.

    Only a "change" writes. A "slow" or "picture" command may run in another thread than the
    changes, but no two "picture" commands at once: neither reportlab nor pdfium allows that.
    """

    kind: Literal["quick", "change", "slow", "picture"]
    body: type[bodies.Body]
    run: Callable[[Context, Any], Answer]
    largest_upload: int = 0


COMMANDS = {
    "setup": Command("quick", bodies.Setup, setup_view),
    "layout": Command("quick", bodies.Layout, show_layout),
    "game": Command("quick", bodies.GameId, views.show_game),
    "open-games": Command("quick", bodies.Body, history.open_games),
    "check-paper": Command("quick", bodies.PaperGame, paper_games.check_paper),
    "start": Command("change", bodies.Start, saving(changes.start)),
    "again": Command("change", bodies.GameChange, saving(changes.play_again)),
    "keep-paper": Command("change", bodies.KeepPaper, saving(paper_games.keep_paper)),
    "cross": Command("change", bodies.Tap, editing(crosses.cross)),
    "take-back": Command("change", bodies.Tap, editing(crosses.take_back)),
    "mend-in": Command("change", bodies.Mend, editing(crosses.mend_in)),
    "mend-out": Command("change", bodies.Mend, editing(crosses.mend_out)),
    "join": Command("change", bodies.Join, editing(people.join)),
    "leave": Command("change", bodies.SeatChange, editing(people.leave)),
    "return": Command("change", bodies.SeatChange, editing(people.come_back)),
    "rename": Command("change", bodies.Rename, editing(people.rename)),
    "claim": Command("change", bodies.SeatChange, editing(people.claim)),
    "answer-claim": Command("change", bodies.AnswerClaim, editing(people.answer_claim)),
    "figures": Command("change", bodies.SetFigures, editing(paper_games.set_figures)),
    "add-sheet": Command("change", bodies.AddSheet, editing(paper_games.add_sheet)),
    "set-aside": Command("change", bodies.SetAside, editing(paper_games.set_aside)),
    "date": Command("change", bodies.SetDate, editing(paper_games.set_date)),
    "edition": Command("change", bodies.SetEdition, editing(paper_games.set_edition)),
    "claim-hosting": Command("change", bodies.GameChange, editing(people.claim_hosting)),
    "answer-hosting": Command("change", bodies.AnswerHosting, editing(people.answer_hosting)),
    "withdraw-claims": Command("change", bodies.GameChange, editing(people.withdraw_claims)),
    "end": Command("change", bodies.End, editing(changes.end)),
    "discard": Command("change", bodies.Discard, editing(changes.discard)),
    "coach": Command("change", bodies.AllowCoach, editing(changes.allow_coach)),
    "dice": Command("change", bodies.SetDice, editing(dice.set_dice)),
    "roll": Command("change", bodies.NextRoll, editing(dice.roll)),
    "rename-everywhere": Command("change", bodies.RenameEverywhere, renaming.rename_everywhere),
    "undo-renaming": Command("change", bodies.TakeBack, renaming.undo_renaming),
    "import": Command("change", bodies.ImportFile, importing.import_file, importing.LARGEST),
    "undo-import": Command("change", bodies.TakeBack, importing.undo_import),
    "check-import": Command("slow", bodies.FileOfGames, importing.check_file, importing.LARGEST),
    "check-renaming": Command("slow", bodies.Renaming, renaming.check_renaming),
    "history": Command("slow", bodies.Days, history.history_view),
    "player": Command("slow", bodies.OnePlayer, history.player_view),
    "shelf": Command("slow", bodies.ShelfPage, history.shelf_view),
    "download-history": Command("slow", bodies.Body, history.download),
    "advice": Command("slow", bodies.Dice, advice_view),
    "practice": Command("slow", bodies.PracticeStep, practice_view),
    "review-practice": Command("slow", bodies.Practice, review.of_practice),
    "review": Command("slow", bodies.SeenSeat, review.of_game),
    "read": Command("slow", bodies.PastedText, read_pasted),
    "print": Command("picture", bodies.PrintForm, print_form, LARGEST_UPLOAD),
    "scan": Command("picture", bodies.Scan, scan_photo, LARGEST_PHOTO),
}


class Call(NamedTuple):
    """The arguments of `Keeper.answer`."""

    name: str
    body: str | bytes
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

    def answer(
        self, name: str, body: str | bytes, visitor: Visitor, language: str, upload: bytes = b""
    ) -> Answer:
        """`body` is JSON. A change is on the disk by the time that this returns."""
        call = Call(name, body, visitor, language, upload)
        if name in COMMANDS and COMMANDS[name].kind == "change":
            return self.answer_together([call])[0]
        return self._run(call)

    def answer_together(self, calls: Sequence[Call]) -> list[Answer]:
        """Makes changes in their order, with one commit. If that fails, none of them is made."""
        answers = [self._run(call) for call in calls]
        try:
            changed = self._store.commit()
        except sqlite3.Error:
            return [refusal(Problem("not_saved"), call.language) for call in calls]
        for game in changed:
            self._on_change(game)
        return answers

    def _run(self, call: Call) -> Answer:
        say = page_words(call.language)
        try:
            if call.name not in COMMANDS:
                raise InputError(Problem("bad_request", detail="there is no such command"))
            command = COMMANDS[call.name]
            context = Context(self._store, call.visitor, say, call.upload, self._give_way)
            return command.run(context, bodies.parse(command.body, call.body))
        except InputError as error:
            return refusal(error.found, call.language)
        except sqlite3.Error:
            return refusal(Problem("not_saved"), call.language)
        except Exception:
            # A bug of ours must not cost the other taps that share this commit.
            logging.getLogger(__name__).exception("%s failed", call.name)
            return Refusal("failed", say("page.failed"))
