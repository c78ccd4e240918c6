"""Which teams can play Hissteria."""

from collections import Counter

from companion.base.errors import BadInput
from companion.games.setup import Setup


def check_teams(setup: Setup) -> None:
    example = "as in --teams Asha+Cara,Ben+Dev"
    if len(setup.players) < 4:
        raise BadInput("Hissteria needs at least four players, in two or more teams.")
    teams = [setup.members(team) for team in setup.teams]
    if len(teams) < 2 or min(map(len, teams)) < 2:
        raise BadInput(f"Hissteria needs two or more teams of two or more players, {example}.")
    places = Counter(player for team in teams for player in team)
    for player in setup.players:
        if places[player] != 1:
            where = "named twice in the teams" if places[player] else "in no team"
            raise BadInput(f"{player} is {where}. Put each player in one, {example}.")
