"""A campaign so far, in the players' words."""

from tabletop_referee.toolkit import listed, sentences, titled
from tabletop_schemas.words import CampaignStory
from tabletop_schemas.xenohunters.campaign import Debrief
from tabletop_schemas.xenohunters.components import MISSIONS

from ..board import BOARDS
from ..position import Xenohunters

_RESULTS = {"hunters": "the hunters won", "xenos": "the Xenos won", "nobody": "nobody won"}


def story(table: Xenohunters) -> CampaignStory | None:
    campaign = table.state.campaign
    if campaign is None:
        return None
    played, won = len(campaign.missions), sum(mission.winner == "hunters" for mission in campaign.missions)
    is_over = played == MISSIONS or len(campaign.dead) == len(table.board.hunters)
    return CampaignStory(
        missions=[f"{_title(index)}: {_result(mission)}." for index, mission in enumerate(campaign.missions)],
        summary=sentences(
            f"Dead: {listed(map(titled, campaign.dead))}." if campaign.dead else "No hunter has been lost.",
            is_over and f"The campaign is over, and the hunters won {won} of its {MISSIONS} missions.",
            bool(campaign.runs) and f"Honours: {listed(map(titled, campaign.runs))}.",
        ),
        next=_title(played) if played == table.board.mission and not is_over else None,
    )


def _title(index: int) -> str:
    return f"Mission {index + 1}, {BOARDS.components(BOARDS.names[index]).name}"


def _result(mission: Debrief) -> str:
    return _RESULTS[mission.winner] + (f", with {titled(mission.medal)}" if mission.medal else "")
