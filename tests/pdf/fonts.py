"""A font whose letters are bars, so that a picture shows which form was drawn."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

_BARS = {".notdef": (1, 1), "l": (20, 700), "beh": (500, 150), "beh.init": (500, 700)}


def _bar(width, height):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, height), (width, height), (width, 0)):
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def tiny_font(variable=False):
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(_BARS))
    font.setupCharacterMap({ord("l"): "l", ord("ب"): "beh"})
    font.setupGlyf({name: _bar(*size) for name, size in _BARS.items()})
    font.setupHorizontalMetrics(dict.fromkeys(_BARS, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": f"Bars{variable}"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.addOpenTypeFeatures(
        "languagesystem arab dflt; feature init { sub beh by beh.init; } init;"
    )
    if variable:
        font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
        wider = [(0, 0), (0, 0), (300, 0), (300, 0), *[(0, 0)] * 4]
        font.setupGvar({"l": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    font.save("bars.ttf")
    return "bars.ttf"
