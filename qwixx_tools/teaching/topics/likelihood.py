"""Tasks on what a probability means, which need no grid of two dice."""

from fractions import Fraction

from qwixx_tools.teaching.phrases import chance_of, one_decimal
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.chance import scale_words, word_for
from qwixx_tools.teaching.topics.setter import TaskSetter, lettered

_BAGS = ((2, 3, 5), (2, 6, 7), (3, 4, 5), (2, 4, 6), (3, 5, 12), (4, 6, 10))
_COLORS = ("red", "yellow", "blue")


def meaning(s: TaskSetter) -> Task:
    high, too_high = (Fraction(s.dice.choice(tenths), 10) for tenths in ((8, 9), (12, 15)))
    low, plain = Fraction(1, s.dice.choice((8, 10, 20))), Fraction(s.dice.randint(0, 2), 2)
    written = {share: one_decimal(s.say, share) for share in (high, too_high)}
    shares = s.dice.sample([high, too_high, low, plain], 4)
    words = (s.words("meaning.none") if share > 1 else word_for(s, share) for share in shares)
    return s.task(
        "meaning",
        {"words": scale_words(s)},
        more=lettered(written.get(share, str(share)) for share in shares),
        answer=[", ".join(lettered(f"**{word}**" for word in words))],
        lines=0,
    )


def bag(s: TaskSetter) -> Task:
    counts = dict(zip(_COLORS, s.dice.sample(s.dice.choice(_BAGS), 3), strict=True))
    total = sum(counts.values())
    least, _, most = sorted(counts, key=counts.__getitem__)
    values = {
        "most": most,
        "least": least,
        "is_red": chance_of(s.say, counts["red"], total),
        "not_blue": chance_of(s.say, total - counts["blue"], total),
    }
    return s.task(s.at_level("bag"), {**counts, **values})


def bag_backward(s: TaskSetter) -> Task:
    total, tenths = s.dice.choice((20, 30, 40)), s.dice.choice((2, 3, 4, 6, 7))
    red = total * tenths // 10
    share, others = one_decimal(s.say, Fraction(tenths, 10)), chance_of(s.say, total - red, total)
    return s.task("bag_backward", {"total": total, "share": share, "red": red, "others": others})


def own_events(s: TaskSetter) -> Task:
    return s.task("own_events", {})
