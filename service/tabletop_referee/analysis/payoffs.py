"""What the end of a game is worth to each player: the thing that `search` plays for."""

from tabletop_referee.engine.table import Table

# Just under 1, so that a team whose scores are all the same still plays to raise them.
_RIVALRY = 0.9


def has_won(position: Table, player: str) -> bool:
    """A win that everyone shares is no better than a draw."""
    return player in (winners := position.winners) and len(winners) < len(position.state.players)


def wins(position: Table) -> dict[str, float]:
    """On the scale of a game's `evaluate`. A game that is drawn, cut short or won by all gives each an even share."""
    players, winners = position.state.players, position.winners
    if not winners or len(winners) == len(players) > 1:
        return dict.fromkeys(players, 1 / max(len(players), 2))
    return {player: float(player in winners) for player in players}


class Payoffs:
    """Each player's lead in score, or else their standing. A game's scale is learnt from the scores that come up."""

    def __init__(self) -> None:
        self.worst, self.best = 0.0, 1.0

    @property
    def spread(self) -> float:
        return self.best - self.worst

    @property
    def middle(self) -> float:
        return (self.worst + self.best) / 2

    def of(self, position: Table) -> dict[str, float]:
        if leads := _leads_in_score(position):
            self.worst, self.best = min(self.worst, *leads.values()), max(self.best, *leads.values())
            return leads
        return {player: self.worst + self.spread * worth for player, worth in _by_standing(position).items()}


def _leads_in_score(position: Table) -> dict[str, float]:
    """Empty unless everyone has a score, and the standings follow the scores."""
    sign, standings = -1 if position.lowest_wins else 1, position.standings
    scores = {each.player: sign * each.score for each in standings if each.score is not None}
    if len(scores) < len(standings) or list(scores.values()) != sorted(scores.values(), reverse=True):
        return {}
    total, rivals = sum(scores.values()), max(len(scores) - 1, 1)
    return {player: score - _RIVALRY * (total - score) / rivals for player, score in scores.items()}


def _by_standing(position: Table) -> dict[str, float]:
    """From 0 to 1: half for winning, and half for the share of the others who were beaten."""
    places, winners = {each.player: each.place for each in position.standings}, position.winners
    worths = wins(position) | dict.fromkeys(winners, 1.0)
    for player, place in places.items():
        beaten = [(place < other) + (place == other) / 2 for rival, other in places.items() if rival != player]
        if beaten:
            worths[player] = (worths[player] + sum(beaten) / len(beaten)) / 2
    return worths
