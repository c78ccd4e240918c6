"""Walls, windows and pinnacles. Sizes are in metres, and heights are measured upwards."""

from dataclasses import dataclass

from scripts.art.brush import INK, Brush, Shape, across, box, down, lit, oval, polygon


@dataclass(frozen=True)
class Mason:
    brush: Brush
    stone: str
    arches: str
    glass: str

    def wall(
        self, left: float, wide: float, high: float, light: float = 0, foot: float = 0
    ) -> None:
        brush, face = self.brush, box(left, foot, wide, high - foot)
        brush.fill(
            face, down(foot, high, lit(self.stone, light - 0.12), lit(self.stone, light + 0.1))
        )
        with brush.inside(face):
            for _ in range(int(wide * (high - foot) / 16)):
                block = box(
                    brush.between(left, left + wide), int(brush.between(foot, high)), 2, 0.9
                )
                brush.fill(block, lit(self.stone, brush.between(-0.35, 0.3)), 0.3)
        brush.stroke(face, INK, 0.18, 0.5)

    def block(self, middle: float, wide: float, high: float, foot: float = 0) -> None:
        """A wall that stands forward, with its shaded side showing."""
        self.wall(middle + wide / 2, wide * 0.2, high, -0.38, foot)
        self.wall(middle - wide / 2, wide, high, 0.08, foot)

    def ledge(self, left: float, wide: float, height: float) -> None:
        self.brush.fill(box(left, height - 0.9, wide, 0.6), "#141530", 0.3)
        self.brush.fill(box(left - 0.2, height - 0.3, wide + 0.4, 0.6), lit(self.stone, 0.35))

    def window(self, middle: float, sill: float, wide: float, high: float) -> None:
        brush, opening = self.brush, self._arch(middle, sill, wide / 2, high)
        brush.stroke(opening, lit(self.stone, 0.4), 0.8)
        brush.fill(opening, down(sill, sill + high, lit(self.glass, 0.2), lit(self.glass, -0.25)))
        with brush.inside(opening):
            for n in range(1, lights := int(wide / 1.2)):
                x = middle - wide / 2 + n * wide / lights
                brush.line((x, sill), (x, sill + high), self.stone, 0.22)
        brush.stroke(opening, INK, 0.2, 0.7)

    def rose(self, x: float, y: float, radius: float) -> None:
        self.brush.fill(oval(x, y, radius + 0.5), lit(self.stone, 0.4))
        self.brush.fill(oval(x, y, radius), self.glass)
        for turn in range(0, 180, 45):
            with self.brush.at(x, y, 1, turn):
                self.brush.line((-radius, 0), (radius, 0), self.stone, 0.25)

    def spike(self, x: float, foot: float, wide: float, high: float, colour: str = "") -> None:
        colour, half = colour or self.stone, wide / 2
        shape = polygon([(x - half, foot), (x, foot + high), (x + half, foot)])
        self.brush.fill(shape, across(x - half, x + half, lit(colour, 0.3), lit(colour, -0.1)))
        shaded = polygon([(x + half * 0.25, foot), (x, foot + high), (x + half, foot)])
        self.brush.fill(shaded, "#141530", 0.3)
        self.brush.stroke(shape, INK, 0.18, 0.55)

    def battlements(self, left: float, wide: float, height: float) -> None:
        count = max(2, int(wide / 2))
        for n in range(count):
            self.brush.fill(
                box(left + n * wide / (count - 0.45), height - 0.1, wide / count * 0.55, 1.1),
                self.stone,
            )

    def _arch(self, x: float, sill: float, half: float, high: float) -> Shape:
        top, pointed = sill + high, self.arches == "pointed"
        spring = top - half * (1.7 if pointed else 1)
        shoulder = top - half * 0.6 * pointed
        arch = polygon([(x - half, sill), (x - half, spring)], closed=False)
        arch.quadTo(x - half, shoulder, x, top).quadTo(x + half, shoulder, x + half, spring)
        return arch.lineTo(x + half, sill).close()
