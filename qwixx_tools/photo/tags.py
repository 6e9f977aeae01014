"""Reading a named sheet's tag. It is read right or not at all."""

from functools import cache
from math import log

import cv2
import numpy as np

from qwixx_tools.layout import tags
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.placing import Placed

_PIXELS = 6  # from dot to dot
_AROUND = 4  # dots; by the paper's curl, it may lie a little off
_PARTS = 8  # that are each looked for by themselves
_SHIFTS = (0, -1, 1, -2, 2)
_STRENGTHS = (0.5, 1, 2, 4)
# Whatever the picture shows, a wrong tag gets this much evidence less than once in a million.
_NEEDED = log(2**tags.BITS * 2 * len(_SHIFTS) * len(_STRENGTHS) * 1e6)


def read_tag(placed: Placed, area: Rect) -> tags.Tag | None:
    """`area` is in pitches."""
    step = area.width / tags.COLUMNS
    pixels = placed.cutout.straightened(placed.warp, area.inset(-_AROUND * step), _PIXELS / step)
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32) + 1
    paper = cv2.dilate(cv2.blur(gray, (3, 3)), np.ones((3 * _PIXELS,) * 2, np.uint8))
    ink = cv2.GaussianBlur(1 - gray / cv2.blur(paper, (_PIXELS,) * 2), (0, 0), _PIXELS / 6)
    # Blur lends each dot some of its neighbors' ink.
    sharp = ink - 0.75 * cv2.GaussianBlur(ink, (0, 0), _PIXELS * 0.6)
    xs, ys = _dot_centers(sharp)
    for picture in (sharp, ink):
        for shift in _SHIFTS:
            seen = _sampled(picture, xs + shift * _PIXELS, ys).ravel()
            if (value := _decoded(_leanings(seen))) is not None:
                return tags.Tag.of_value(value)
    return None


def _sampled(picture: Pixels, xs: Points, ys: Points) -> Points:
    rows = ys + _PIXELS * np.arange(tags.ROWS)[:, None]
    x, y = (np.broadcast_to(values, rows.shape).astype(np.float32) for values in (xs, rows))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _dot_centers(ink: Pixels) -> tuple[Points, Points]:
    """Of the upper row."""
    first = (_AROUND + 0.5) * _PIXELS - 0.5
    xs, moves = first + _PIXELS * np.arange(tags.COLUMNS), np.arange(-2 * _PIXELS, 2 * _PIXELS + 1)
    middles, strong = xs.reshape(_PARTS, -1).mean(1), np.maximum(ink, 0) ** 2
    # Down: two lines of strong ink, with nothing under them.
    over_dots = strong[:, _AROUND * _PIXELS : (_AROUND + tags.COLUMNS) * _PIXELS]
    lines = over_dots.reshape(len(ink), _PARTS, -1).mean(2)
    upper, lower, below = (lines[round(first) + n * _PIXELS + moves] for n in range(3))
    ys = first + np.interp(xs, middles, moves[_course(upper + lower - 2 * below, 0.02)])
    # Across: where ink begins and ends, which is halfway between two places.
    columns = np.arange(ink.shape[1])
    edges = _sampled(np.abs(np.gradient(ink, axis=1)), columns, np.interp(columns, xs, ys))
    beats = (edges**2).sum(0) * np.exp(2j * np.pi * (columns - first) / _PIXELS)
    nearby = np.exp(-(((columns - middles[:, None]) / (8 * _PIXELS)) ** 2))
    phases = np.unwrap(np.angle(-nearby @ beats))
    phases -= 2 * np.pi * round(phases.mean() / (2 * np.pi))
    return xs + np.interp(xs, middles, phases * _PIXELS / (2 * np.pi)), ys


def _course(worth: Points, stiffness: float) -> list[int]:
    """The best place for each part, with none far from the one before."""
    worth, places = worth / (worth.max() + 1e-9), np.arange(len(worth))
    jumps = stiffness * (places[:, None] - places) ** 2
    total, before = worth[:, 0], []
    for part in range(1, _PARTS):
        before.append((total - jumps).argmax(1))
        total = (total - jumps).max(1) + worth[:, part]
    course = [int(total.argmax())]
    for best in reversed(before):
        course.insert(0, best[course[0]])
    return course


def _leanings(ink: Points) -> Points:
    """About 1 for a dot and -1 for a gap."""
    low, high = np.quantile(ink, (0.25, 0.75))
    return np.asarray(np.clip((2 * ink - low - high) / (high - low + 1e-6), -1.2, 1.2))


@cache
def _patterns() -> Points:
    return np.array([[dot == "1" for dot in f"{dots:0{tags.DOTS}b}"] for dots in tags.patterns()])


def _decoded(leanings: Points) -> int | None:
    """Solves for the tag from the clearest dots, of which any two may be wrong."""
    base, flips = _patterns()[0], _patterns()[1:]
    leanings = np.where(base, -leanings, leanings)
    lines, solved = np.c_[flips, np.eye(tags.BITS, dtype=bool)], list[int]()
    for dot in np.argsort(-np.abs(leanings)):
        line = len(solved)
        if line < tags.BITS and lines[line:, dot].any():
            other = line + lines[line:, dot].argmax()
            lines[[line, other]] = lines[[other, line]]
            lines[lines[:, dot] & (np.arange(tags.BITS) != line)] ^= lines[line]
            solved.append(dot)
    likeliest = np.logical_xor.reduce(lines[leanings[solved] > 0], 0)
    changes = np.r_[lines, np.zeros((1, lines.shape[1]), bool)]
    near = (likeliest ^ changes[:, None] ^ changes).reshape(-1, lines.shape[1])
    best = near[(near[:, : tags.DOTS] @ leanings).argmax()]
    agreement = np.where(best[: tags.DOTS], leanings, -leanings)
    evidence = max((log(2) - np.logaddexp(0, -2 * s * agreement)).sum() for s in _STRENGTHS)
    if evidence > _NEEDED:
        return sum(1 << int(bit) for bit in np.flatnonzero(best[tags.DOTS :]))
    return None
