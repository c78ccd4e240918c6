"""What is painted on the finished body: eyes, mouth, tongue, and the marks on head and hood."""

import math
from contextlib import AbstractContextManager

from scripts.art.brush import INK, Brush, blob, curve, down, lit, oval, pairs, polygon
from scripts.art.recalled import Look
from scripts.art.snakes.body import HEADS, Body

_PUPILS = {"round": (0.58, 0.58), "upright": (0.22, 0.85), "sideways": (0.85, 0.25)}


def paint_tongue(brush: Brush, body: Body, look: Look) -> None:
    with _on_head(brush, body):
        x, y = HEADS[look["head"]][1] - 0.3, 0 if look["from_above"] else 0.15
        for fork in (-0.3, 0.2):
            tongue = curve((x, y), (x + 0.6, y + 0.12), (x + 1.0, y + 0.03), (x + 1.45, y + fork))
            brush.stroke(tongue, "#d42a48", 0.11)


def paint_face(brush: Brush, body: Body, look: Look) -> None:
    widths, length = HEADS[look["head"]]
    dark = lit(look["colour"], -0.65)
    with _on_head(brush, body):
        for side in (1, -1) if look["from_above"] else (1,):
            with brush.at(0, 0, flip=(1, side)):
                for points, colour, width in look["head_marks"]:
                    line = [(x * length, y) for x, y in pairs(points)]
                    brush.stroke(curve(*line), colour, width, 0.92, 0.015)
        if look["from_above"]:
            for side in (-1, 1):
                _eye(brush, length * 0.64, side * widths[4] * 0.76, look)
                brush.fill(oval(length * 0.91, side * 0.22, 0.07, 0.05), dark)
            return
        lip = [(length * 0.2, 0.2), (length * 0.32, 0.38), (length * 0.65, widths[4] * 0.42)]
        brush.stroke(curve(*lip, (length * 0.98, widths[6] * 0.25)), dark, 0.075)
        for x in (0.25, 0.42, 0.76):
            plate = curve(
                (length * x, -widths[round(x * 6)] * 0.85),
                (length * x + 0.1, -0.35),
                (length * x, 0.25),
            )
            brush.stroke(plate, dark, 0.035, 0.3)
        brush.fill(oval(length * 0.89, -widths[6] * 0.3, 0.08, 0.06), dark)
        _eye(brush, length * (0.45 if look["head"] == "needle" else 0.6), -0.24, look)
        if look["snout"]:  # a beak turns down, and a hump turns up
            tip = blob(
                (length - 0.5, 0),
                (length - 0.15, -0.2 * look["snout"]),
                (length + 0.12, 0.1 * look["snout"]),
                (length + 0.02, 0.55 * look["snout"]),
            )
            brush.fill(tip, lit(look["colour"], -0.15))
            brush.stroke(tip, dark, 0.04, 0.5)


def paint_hood(brush: Brush, body: Body, look: Look) -> None:
    (x, y), (dx, dy) = body.spine[body.hood], body.heading[body.hood]
    cream, dark = "#f7ecc8", "#2b1c12"
    with brush.at(x, y, 1, math.degrees(math.atan2(dy, dx)) + 90):
        if look["hood_mark"] == "spectacles":
            for colour, width in ((dark, 15), (cream, 8)):
                brush.stroke(curve((-31, 0), (-18, 30), (0, 44), (18, 30), (31, 0)), colour, width)
                for side in (-1, 1):
                    brush.fill(oval(side * 32, -10, 14 + width / 2), colour)
            for side in (-1, 1):
                brush.fill(oval(side * 32, -10, 10), dark)
        elif look["hood_mark"] == "monocle":
            for size, colour in ((38, dark), (33, cream), (21, dark), (11, look["colour"])):
                brush.fill(oval(0, 2, size, size * 0.92), colour)
        elif look["hood_mark"] == "chevrons":
            for drop in (-28, 8, 44):
                chevron = polygon([(-36, drop + 22), (0, drop), (36, drop + 22)], closed=False)
                brush.stroke(chevron, "#e9d582", 7, 0.9)


def _on_head(brush: Brush, body: Body) -> AbstractContextManager[None]:
    """In head sizes, with the snout to the right and the chin below."""
    (x, y), (dx, dy) = body.spine[body.neck], body.heading[-1]
    turn = math.degrees(math.atan2(dy, dx))
    return brush.at(x, y, body.head_size, turn, (1, math.copysign(1, dx)))


def _eye(brush: Brush, x: float, y: float, look: Look) -> None:
    with brush.at(x, y, look["eye_size"] * (0.85 if look["from_above"] else 1)):
        brush.fill(oval(0, 0, 1.4), lit(look["colour"], 0.35), 0.6, 0.15)
        brush.fill(oval(0, 0, 1.16), INK)
        brush.fill(oval(0, 0, 1), down(-1, 1, lit(look["eye"], -0.3), lit(look["eye"], 0.3)))
        brush.fill(oval(0, 0, *_PUPILS[look["pupil"]]), "#0b0b10")
        brush.fill(oval(-0.32, -0.4, 0.27), "#ffffff")
