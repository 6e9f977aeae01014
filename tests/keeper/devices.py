"""Giving the keeper's commands as the page does."""

import json
from itertools import count

from qwixx_tools.keeper.commands import Call
from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.protocol import Refusal

_NUMBERS = count(10**8)


class Commands:
    """Built on `ask`, which gives a refusal as its `code` and `message`."""

    def change(self, command, game=None, **body):
        named = {"game": game["id"], "game_key": game["key"]} if game else {}
        return self.ask(command, **{"request": str(next(_NUMBERS))} | named | body)

    def start(self, *players, edition="classic", **more):
        return self.change("start", edition=edition, rules="official", players=players, **more)

    def keep_paper(self, *sheets):
        return self.change("keep-paper", rules="official", sheets=sheets)

    def tap(self, game, seat, spot, command="cross", **more):
        return self.change(command, game, **{"seat": seat, "spot": spot, "seen_locks": []} | more)

    def view(self, game):
        return self.ask("game", game=game["id"])

    def crossed(self, game, seat):
        states = self.view(game)["seats"][seat - 1]["states"]
        return [spot for spot, state in states.items() if state == "crossed"]


class Device(Commands):
    """A visitor of a keeper that has no server."""

    def __init__(self, keeper, is_host=False, language="en"):
        self.keeper, self.language = keeper, language
        self.visitor = Visitor(str(next(_NUMBERS))[::-1], is_host)

    def ask(self, command, upload=b"", **body):
        call = Call(command, json.dumps(body), self.visitor, self.language, upload)
        answer = self.keeper.answer(call)
        if isinstance(answer, Refusal):
            return answer._asdict()
        return json.loads(json.dumps(answer)) if isinstance(answer, dict | list) else answer
