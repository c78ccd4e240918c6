"""Puts a snake's picture together."""

import math

from companion.decks.model import Card
from scripts.art.brush import INK, PAPER, WIDTH, Brush, Point, box, lit, oval, pairs, polygon
from scripts.art.people import child
from scripts.art.recalled import Look, figure, look_of, table
from scripts.art.snakes.body import body_along
from scripts.art.snakes.face import paint_face, paint_hood, paint_tongue
from scripts.art.snakes.habitats import HABITATS, paint_branch
from scripts.art.snakes.shading import halo_of, shaded, shadow_of

CHILD_CM = 130
PIXELS_A_CM = 0.68
SCALE_LEFT, SCALE_FLOOR = 92, 522


def paint(brush: Brush, card: Card) -> None:
    look = look_of("snakes", card)
    pose = table("poses")[look["pose"]]
    HABITATS[look["habitat"]](brush, look)
    brush.glow(400, 340, 380, "#fff4cf", 0.3)
    points = _placed(pose["spine"], look)
    if branch := _placed(pose.get("branch", ""), look):
        paint_branch(brush, branch)
    body = body_along(points, (14 + 2.7 * figure(card, "Girth")) * look["closeness"], look)
    snake = shaded(body, look)
    brush.paste(halo_of(snake))
    if look["habitat"] == "burrow":
        tunnel = polygon(body.spine[::8], closed=False)
        with brush.inside(box(0, 205, WIDTH, 400)):
            brush.stroke(tunnel, lit(look["ground"], -0.4), body.girth * 3.5)
            brush.stroke(tunnel, lit(look["ground"], 0.35), body.girth * 3)
    if look["habitat"] not in ("sea", "canopy"):
        brush.paste(shadow_of(snake, 180 if look["habitat"] == "wall" else 270))
    if look["habitat"] != "sea":
        paint_tongue(brush, body, look)
    brush.paste(snake)
    paint_hood(brush, body, look)
    for x, y in _placed(pose.get("behind", ""), look):
        with brush.inside(oval(x, y, 48)):
            paint_branch(brush, branch)
    paint_face(brush, body, look)
    _scale(brush, figure(card, "Length"))


def _placed(points: str, look: Look) -> list[Point]:
    return [(WIDTH - x if look["mirrored"] else x, y) for x, y in pairs(points)]


def _scale(brush: Brush, length_cm: float) -> None:
    """A child, and the snake stretched out along a rule of half metres."""
    length, half_metre = length_cm * PIXELS_A_CM, 50 * PIXELS_A_CM
    halves = max(2, math.ceil(length / half_metre))
    plates = box(22, 424, 72, 112, 18), box(22, 492, halves * half_metre + 86, 44, 18)
    for plate in plates:
        brush.stroke(plate, INK, 5, 0.7)
    for plate in plates:
        brush.fill(plate, PAPER)
    child(brush, 57, SCALE_FLOOR + 4, CHILD_CM * PIXELS_A_CM)
    for n in range(halves):
        brush.fill(
            box(SCALE_LEFT + n * half_metre, SCALE_FLOOR, half_metre, 6),
            ("#d8452f", "#f0b93c")[n % 2],
        )
    spine = [
        (SCALE_LEFT + x, SCALE_FLOOR - 15 + 2.5 * math.sin(x / 7), min(1, 0.15 + x / length * 2.5))
        for x in range(round(length) - 4)
    ]
    thick = 2.5 + length / 130
    outline = [(x, y - thick * w) for x, y, w in spine] + [
        (x, y + thick * w) for x, y, w in spine[::-1]
    ]
    brush.fill(polygon(outline), "#17542f")
    brush.fill(
        oval(SCALE_LEFT + length - thick * 1.8, spine[-1][1], thick * 1.8, thick * 1.3), "#17542f"
    )
