"""The sky at each time of day, with what is in it."""

from dataclasses import dataclass

from scripts.art.brush import WIDTH, Brush, curve, down, mix, oval, union


@dataclass(frozen=True)
class Sky:
    high: str
    middle: str
    low: str
    cloud: str
    sea: str
    dark: float = 0  # how much of its colour the land takes on

    def tint(self, colour: str) -> str:
        return mix(colour, self.high, self.dark)

    def haze(self, colour: str, distance: float) -> str:
        return mix(self.tint(colour), mix(self.middle, self.low, 0.5), distance)


SKIES = {
    "day": Sky("#2f86d6", "#7cc4f0", "#dff3f7", "#ffffff", "#1c7fb0"),
    "morning": Sky("#58a8d8", "#b5e0e6", "#fff0c0", "#fffdf2", "#2494a8"),
    "dawn": Sky("#6a78c4", "#e6a9c0", "#ffe3b0", "#ffe9e0", "#5674ae", 0.1),
    "gold": Sky("#4f93b8", "#f3d290", "#ffb95e", "#fff1cf", "#2f7896", 0.06),
    "sunset": Sky("#4a3d8c", "#e8707a", "#ffcb6b", "#ffc09a", "#484a8c", 0.18),
    "storm": Sky("#33475e", "#6f8a9c", "#d9e0cf", "#9cadba", "#23606c", 0.14),
    "dusk": Sky("#1d2c6b", "#5660ad", "#f0a88e", "#a990c4", "#2a3f80", 0.27),
    "night": Sky("#0d1945", "#21468a", "#5a92bd", "#5877ad", "#163a6e", 0.36),
}


def paint_sky(brush: Brush, name: str, horizon: float, sun_x: float | None = None) -> Sky:
    sky, between = SKIES[name], brush.between
    brush.wash(down(0, horizon, sky.high, sky.middle, sky.low))
    x = between(90, 560) if sun_x is None else sun_x
    if name in ("night", "dusk"):
        for _ in range(70):
            star = oval(between(0, WIDTH), between(0, horizon * 0.7), between(0.7, 2))
            brush.fill(star, "#fffbe0", between(0.4, 1))
        brush.glow(x, 115, 170, "#cfe2ff", 0.55)
        brush.fill(oval(x, 115, 33), "#fffbe2")
        for dx, dy, size in ((-10, -9, 7), (11, 5, 9), (-8, 15, 4)):
            brush.fill(oval(x + dx, 115 + dy, size), "#e6e2c8")
    elif name != "storm":
        y = horizon - 70 if name in ("sunset", "gold", "dawn") else 105
        brush.glow(x, y, 300, "#fff3c4", 0.85)
        brush.fill(oval(x, y, 36), "#fffbe6", blur=1.5)
    count = {"storm": 9, "night": 2, "dusk": 3}.get(name, 4)
    for n in range(count):
        x, y = (n + between(0, 1)) * WIDTH / count, between(0.22, 0.75) * horizon
        _cloud(brush, sky, x, y, between(0.6, 1.2) * (1.5 - y / horizon) * (1 + (count > 4) / 2))
    return sky


def birds(brush: Brush, x: float, y: float, colour: str, count: int = 4) -> None:
    for _ in range(count):
        spot = x + brush.between(-70, 70), y + brush.between(-40, 40)
        with brush.at(*spot, brush.between(0.7, 1.3), brush.between(-20, 20)):
            for side in (-1, 1):
                brush.stroke(curve((0, 2), (side * 6, -4), (side * 15, -2)), colour, 2.6)


def _cloud(brush: Brush, sky: Sky, x: float, y: float, size: float) -> None:
    puffs = [oval(0, 0, 125, 11)]
    for n in range(-4, 5):
        radius = (36 - 6 * abs(n)) * brush.between(0.75, 1.2)
        puffs.append(oval(n * 23, 6 - radius * 0.8, radius * 1.25, radius))
    with brush.at(x, y, size):
        colours = down(-50, 12, sky.cloud, sky.cloud, mix(sky.cloud, sky.middle, 0.65))
        brush.fill(union(puffs), colours, 0.94, 1.2)
