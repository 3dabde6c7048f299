"""A game in the players' words: what an action does, and a guide to play. Any wording may change."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import Model, Name, RulesVersion


class Description(Model):
    """One action, as a player would say it."""

    label: str
    """What the action does, with the numbers that matter. No other action in the listing has the same."""
    warning: str | None = None
    """What the action gives up for good. Ask before posting an action that has one."""
    group: str | None = None
    """A heading that actions share when they differ only by a place or a like choice, such as `Dutch moves`."""
    choice: str | None = None
    """A short label for the action under its `group`, such as `C7`."""


class DescriptionReply(Model):
    """A legal action in words."""

    description: Description


class Role(Model):
    """A side that a player can be on."""

    name: str
    text: str
    """What that side has, and how it wins."""


class SeatRole(Model):
    """What one seat plays."""

    role: str
    """The `name` of one of the guide's `roles`."""
    plays: str
    """Its pieces, to follow a player's name and "plays": `the Predator`, `Dutch and Mac`."""
    player: str | None = None
    """With a state: who has the seat."""


class GlossaryEntry(Model):
    """A piece, card, ability or terrain, with its numbers on this board."""

    term: str
    topic: str
    """A heading that like entries share, such as `Terrain`."""
    text: str
    now: str | None = None
    """With a state: how it stands, such as `1 of 2 wounds`."""
    pieces: list[str] = []
    """With a state: the `data-piece` of each piece or card in the picture that this explains."""
    cells: list[str] = []
    """With a state: the `data-cell` of each cell in the picture that this explains."""


class CampaignStory(Model):
    """A campaign so far."""

    missions: list[str]
    """How each mission that has been played went."""
    summary: str
    """Who has been lost and, at the end, how the whole went."""
    next: str | None = None
    """The mission that follows. Absent while one is under way, and once the campaign is over."""


class Guide(Model):
    """How to play, true for one board, one set of options and one number of players."""

    goal: str
    roles: list[Role]
    seats: list[SeatRole]
    """One for each seat, in seat order."""
    turn: list[str]
    """How a turn goes, a point at a time."""
    glossary: list[GlossaryEntry]
    status: str | None = None
    """With a state: whose move it is and with what, or how the game ended."""
    campaign: CampaignStory | None = None
    """With a state that is part of a campaign."""


class GuideQuery(Model):
    """The table that a guide is wanted for."""

    players: Annotated[int, Meta(ge=1, le=16)] | None = None
    """How many play. The game's `usual_players`, if absent."""
    board: Name | None = None
    """The game's default board, if absent."""
    rules_version: RulesVersion | None = None
    """The newest, if absent."""
