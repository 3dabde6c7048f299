"""The record that links one mission of a campaign to the next."""

from msgspec.structs import replace

from tabletop_referee.toolkit import counted, flag, require_distinct
from tabletop_schemas.xenohunters.campaign import Campaign, Debrief
from tabletop_schemas.xenohunters.components import MISSIONS
from tabletop_schemas.xenohunters.setup import Setup

from .board import BOARDS, Board
from .position import Xenohunters, is_alive
from .rules import Rule


def next_board(setup: Setup) -> str:
    """The board for a request that names none."""
    played = len(setup.campaign.missions) if setup.campaign else 0
    return BOARDS.names[min(played, MISSIONS - 1)]


def check_record(campaign: Campaign, board: Board, pointer: str) -> None:
    """Whether a campaign can go on with this mission."""
    played = len(campaign.missions)
    if played == MISSIONS:
        flag(f"{pointer}/missions", f"This campaign has had all {MISSIONS} missions.", Rule.CAMPAIGN_SCOPE)
    elif board.mission != played + 1:
        reason = (
            f"After {counted(played, 'mission')} comes mission {played + 1}, and this board is mission {board.mission}."
        )
        flag(f"{pointer}/missions", reason, Rule.CAMPAIGN_SCOPE)
    if campaign.runs:
        flag(f"{pointer}/runs", f"A run takes all {MISSIONS} missions.", Rule.CAMPAIGN_RUNS)
    require_distinct(campaign.dead, pointer + "/dead/{}")
    for index, name in enumerate(campaign.dead):
        if name not in board.hunters:
            flag(f"{pointer}/dead/{index}", f"There is no hunter {name}.")
    if len(campaign.dead) == len(board.hunters):
        reason = "Every hunter is dead, so the campaign is over."
        flag(f"{pointer}/dead", reason, Rule.CAMPAIGN_NO_RETURN, unless=f"{pointer}/dead")


def record(table: Xenohunters, outcome: Debrief) -> None:
    """Add a finished mission to its campaign, if it is part of one."""
    campaign = table.state.campaign
    if campaign is None:
        return
    missions = [*campaign.missions, replace(outcome)]
    hunters, left = filter(table.is_hunter, table.state.characters), table.stranded
    fallen = [hunter.id for hunter in hunters if not is_alive(hunter) or hunter in left]
    table.state.campaign = campaign = Campaign(missions=missions, dead=[*campaign.dead, *fallen])
    if len(missions) == MISSIONS and all(_counts_for_a_run(table, mission) for mission in missions):
        campaign.runs.append("hunter-run")
        if all(mission.extermination for mission in missions):
            campaign.runs.append("extinction-run")


def _counts_for_a_run(table: Xenohunters, mission: Debrief) -> bool:
    is_a_gift = table.rules_version >= 3 and mission.ending == "resignation" and not mission.medal
    return mission.winner == "hunters" and not is_a_gift
