"""Routes that describe the games."""

from typing import Any, get_args

from flask import Blueprint
from msgspec import structs

from tabletop_referee.api.routing import generic, operation
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import plain
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.engine.words import topic_of
from tabletop_referee.registry import GAMES
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.game import Action, type_of
from tabletop_schemas.options import option_entries
from tabletop_schemas.replies import ActionTypeEntry, ComponentsReply, GameEntry, GameList, RuleEntry, RuleList
from tabletop_schemas.requests import BoardQuery, BotName, RulesQuery

routes = Blueprint("games", __name__)


@routes.get("/v1/games")
@operation(reply=GameList)
def list_games() -> GameList:
    """List the games, with their boards and options."""
    return GameList(games=[_entry(game) for game in GAMES.values()])


@routes.get("/v1/games/<game>/rules")
@operation(query=RulesQuery, reply=RuleList, problems=(409,))
def rules(game: Game, query: RulesQuery) -> RuleList:
    """List the rules that refusals, events and rolls cite."""
    version = game.pinned(query.rules_version)
    return RuleList(
        rules=[
            RuleEntry(
                id=rule,
                kind=rule.kind,
                topic=topic_of(game, rule),
                text=plain(text),
                changed_in=rule.changed_in or None,
            )
            for rule in game.rules
            if (text := rule.text_in(version))
        ]
    )


@routes.get("/v1/games/<game>/components")
@operation(query=BoardQuery, reply=lambda models: generic(ComponentsReply, models.components), problems=(404,))
def components(game: Game, query: BoardQuery) -> ComponentsReply[Any]:
    """Fetch a built-in board with its sheets and cards.

    To play with your own, edit these and post them to `new` as `components`.
    """
    board = query.board or game.boards.names[0]
    require_board(game, board)
    return ComponentsReply(components=game.boards.components(board))


def require_board(game: Game, board: str) -> None:
    """Refuses a name that is not one of the game's built-in boards."""
    if board not in game.boards.names:
        raise Refusal("not-found", f"{game.name} has no board {shown(board)}. {nearest(board, game.boards.names)}")


def _entry(game: Game) -> GameEntry:
    return GameEntry(
        id=game.id,
        name=game.name,
        summary=game.summary,
        is_built_in=game.fingerprint is None,
        min_players=game.players[0],
        max_players=game.players[-1],
        usual_players=game.usual_players,
        boards=list(game.boards.names),
        board_titles={name: game.boards.components(name).name or name for name in game.boards.names},
        options=option_entries(game.models.options),
        rules_version=game.rules_version,
        rules_versions=list(game.rules_versions),
        has_secrets=game.has_secrets,
        has_campaign="campaign" in game.models.setup.__struct_fields__,
        action_types=[_action_type(model) for model in game.models.actions],
        bots=list(get_args(BotName)),
        first_game=game.first_game,
    )


def _action_type(model: type[Action]) -> ActionTypeEntry:
    own = [field for field in structs.fields(model) if field.name not in Action.__struct_fields__]
    return ActionTypeEntry(
        type=type_of(model),
        fields=[field.encode_name for field in own],
        required=[field.encode_name for field in own if field.required],
    )
