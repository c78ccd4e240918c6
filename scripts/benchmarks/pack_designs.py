"""Made-up packs of several looks, besides the demo's own."""

from companion.demo.made_up_packs import MEADOW, PackDesign, Row

# fmt: off
DESIGNS = {
    "meadow": MEADOW,
    "night": PackDesign(
        "night", "Night Flyers", "Comet Rocket Voyager Shuttle Ranger Arrow",
        (Row("Thrust", (100, 990)), Row("Crew", (1, 12)), Row("Range", (200, 9000), "km"),
         Row("Shields", (10, 100)), Row("Height", (8, 110), "m"), Row("Agility", (1, 50))),
        "#0c0c14", "#161a33", "#2a3060", "#f2f2f8", "#f0b428",
        name=(40, 490, 580, 575), picture=(36, 36, 584, 476), table=(40, 590, 580, 935),
        text_size=44, columns=2, stacked=True, capitals=True,
    ),
    "quartet": PackDesign(
        "quartet", "Racing Quartets", "Racer Roadster Cruiser Sprinter Tiger Bullet",
        (Row("Top speed", (140, 390), "km/h"), Row("Power", (60, 900), "hp"),
         Row("Cylinders", (3, 16)), Row("Acceleration", (2.5, 14), "s", 1, "low"),
         Row("Weight", (700, 2400), "kg"), Row("Year", (1950, 2020), wins="low")),
        "#ffffff", "#ffffff", "#e9ecef", "#111111", "#c4202a",
        name=(140, 40, 580, 120), picture=(40, 140, 580, 500), table=(40, 520, 580, 935),
        name_size=44, text_size=34, corner_codes=True,
    ),
    "harbour": PackDesign(
        "harbour", "Harbour Giants", "Clipper Trader Ferry Whaler Steamer Pilot",
        (Row("Length", (20, 400), "m"), Row("Crew", (4, 900)), Row("Speed", (8, 45)),
         Row("Fame", (1, 100))),
        "#c8501e", "#0f5c6e", "#0a3f4c", "#fff6e0", "#ffe2a8",
        name=(40, 845, 580, 930), picture=(250, 40, 580, 830), table=(36, 40, 242, 830),
        text_size=48, stacked=True,
    ),
    "ledger": PackDesign(
        "ledger", "Guild Ledger", "Baker Miller Weaver Mason Tailor Potter",
        (Row("Members", (10, 990)), Row("Wealth", (1, 100)), Row("Halls", (1, 9)),
         Row("Skill", (10, 99)), Row("Year", (1200, 1800), wins="low")),
        "#3c2f5c", "#efeaf6", "#ffffff", "#1d1530", "#3c2f5c",
        name=(40, 520, 580, 585), picture=(40, 40, 580, 505), table=(40, 600, 580, 935),
        name_size=36, text_size=30, one_picture=True,
    ),
}
# fmt: on
