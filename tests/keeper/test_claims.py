"""Moving a seat, or the hosting, to another device."""


def test_a_yes_to_a_withdrawn_claim_gives_the_seat_to_nobody(device):
    ann, first, second = device(), device(), device()
    game = ann.start("Ann", "Bo")
    first.change("claim", game, seat=2)
    asked = ann.view(game)["seats"][1]["claim"]
    assert second.change("claim", game, seat=2)["code"] == "asked_already"
    second.change("withdraw-claims", game)
    assert ann.view(game)["seats"][1]["claim"] == asked
    first.change("withdraw-claims", game)
    second.change("claim", game, seat=2)
    assert ann.change("answer-claim", game, seat=2, claim=asked, allow=True)["seats"][1]["mine"]


def test_only_another_player_or_the_host_can_confirm_a_new_host(device):
    ann, bo, back, stranger = device(), device(), device(), device()
    game = ann.start("Ann")
    bo.change("join", game, name="Bo")
    back.change("join", game, name="Twin")
    back.change("claim-hosting", game)
    claim = bo.view(game)["host_claim"]
    for visitor in (back, stranger):
        assert visitor.view(game)["host_claim"] == ""
        assert (
            visitor.change("answer-hosting", game, claim=claim, allow=True)["code"] == "host_only"
        )
    ann.change("answer-hosting", game, claim=claim, allow=False)
    assert not back.view(game)["is_host"]
    back.change("claim-hosting", game)
    bo.change("answer-hosting", game, claim=claim, allow=True)
    assert [seat["mine"] for seat in back.view(game)["seats"]] == [True, False, True]
    assert ann.change("end", game, ended=True)["code"] == "host_only"
    back.change("end", game, ended=True)
    assert back.change("again", game)["is_host"]
