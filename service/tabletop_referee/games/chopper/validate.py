"""Whether a posted game makes sense."""

from tabletop_referee import Impossible
from tabletop_referee.toolkit import counted, flag, listed, require_distinct, require_players, rests_on, separately
from tabletop_schemas.chopper.state import Figure, Spent

from .position import Chopper, in_play
from .rules import Rule


def validate(table: Chopper) -> None:
    separately(_validate_cast, table)
    for index, figure in enumerate(table.state.figures):
        separately(_validate_figure, table, figure, f"/figures/{index}")
    places = (soldier.at if in_play(soldier) else None for soldier in table.soldiers)
    separately(require_distinct, places, "/figures/{}/at", Rule.MOVE_STACKING)
    separately(_validate_tokens, table)
    separately(_validate_turn, table)
    separately(_validate_spent, table)


def check_sides(table: Chopper, pointer: str) -> None:
    *soldiers, predator = (figure.player for figure in table.state.figures)
    if predator in soldiers:
        raise Impossible(pointer, f"{predator} has the Predator, and so cannot have a Soldier.", Rule.SETUP_SIDES)
    for player in table.playing:
        if player != predator and player not in soldiers:
            flag(pointer, f"{player} has no figure.", Rule.SETUP_ALL_FOUR)
    if len(set(soldiers)) > 1 and predator in table.playing:
        require_players(table.playing, soldiers, pointer + "/{}/player", Rule.WIN_RESIGN)


def _validate_cast(table: Chopper) -> None:
    figures, sheets = table.state.figures, table.board.sheets
    require_distinct((figure.id for figure in figures), "/figures/{}/id")
    for index, figure in enumerate(figures):
        if figure.id not in sheets:
            reason = f"There is no figure {figure.id}: only {listed(sheets)}."
            flag(f"/figures/{index}/id", reason, Rule.SETUP_SHEETS)
    require_players(table.state.players, (figure.player for figure in figures), "/figures/{}/player", Rule.SETUP_SIDES)
    rests_on("/figures")
    if len(figures) < len(sheets):
        missing = listed(figure_id for figure_id in sheets if not table.figure(figure_id))
        raise Impossible("/figures", f"The list lacks {missing}. A figure stays in it to the end.", Rule.SETUP_ALL_FOUR)
    if table.predator.id != table.board.predator.id:
        raise Impossible("/figures", "Figures are listed in order of play, with the Predator last.", Rule.TURN_ORDER)
    check_sides(table, "/figures")


def _validate_figure(table: Chopper, figure: Figure, place: str) -> None:
    if figure.at is not None:
        _require_hex(table, figure.at, f"{place}/at")
    elif in_play(figure):
        flag(f"{place}/at", f"{table.subject(figure)} is in play, and so must be on a hex.")
    fatal = table.fatal_wound(figure)
    if figure.wounds > fatal - (figure.status != "dead"):
        reason = (
            f"{table.subject(figure)} dies of wound {fatal}, "
            f"and so cannot be {figure.status} with {counted(figure.wounds, 'wound')}."
        )
        flag(f"{place}/wounds", reason, Rule.WOUND_DEATH)
    if figure.abandoned and not table.state.resigned:
        flag(f"{place}/abandoned", "Nobody has resigned.", Rule.WIN_RESIGN, unless="/resigned")
    if figure.status == "aboard" and figure.id == table.board.predator.id:
        flag(f"{place}/status", "Only Soldiers board the chopper.", Rule.EVAC_BOARD)


def _validate_tokens(table: Chopper) -> None:
    state, board = table.state, table.board
    require_distinct(state.drops, "/drops/{}", Rule.SETUP_MEDICAL)
    for index, cell in enumerate(state.drops):
        if cell not in board.drops:
            flag(f"/drops/{index}", f"{cell} is not marked for a medical drop.", Rule.SETUP_MEDICAL)
    require_distinct(state.claymores, "/claymores/{}", Rule.ABILITY_CLAYMORE_PLACE)
    for index, cell in enumerate(state.claymores):
        _require_hex(table, cell, f"/claymores/{index}")
    if len(state.claymores) + state.claymores_left > board.claymore_supply:
        reason = (
            f"The game has {counted(board.claymore_supply, 'claymore')}, "
            f"not {len(state.claymores)} on the board and {state.claymores_left} left."
        )
        flag("/claymores_left", reason, Rule.ABILITY_CLAYMORE_PLACE)
    if state.camouflaged and not board.predator.camouflage:
        flag("/camouflaged", "The Predator's sheet gives it no Camouflage.", Rule.ABILITY_CAMOUFLAGE)


def _validate_turn(table: Chopper) -> None:
    state = table.state
    if state.turn not in table.board.sheets:
        flag("/turn", f"There is no figure {state.turn}: only {listed(table.board.sheets)}.", Rule.TURN_ORDER)
    if state.round > table.last_round + 1:
        reason = f"The game ends after round {table.last_round}, so it cannot be round {state.round}."
        flag("/round", reason, Rule.WIN_ROUND_LIMIT)
    if not in_play(table.actor) and not table.finished:
        reason = f"{table.subject(table.actor)} is {table.actor.status}, and so takes no turn."
        flag("/turn", reason, Rule.TURN_OUT_OF_PLAY)
    if state.moved_from is not None:
        _require_hex(table, state.moved_from, "/moved_from")


def _validate_spent(table: Chopper) -> None:
    actor, spent = table.actor, table.state.spent
    sheet = table.sheet(actor)
    rule = Rule.TURN_PREDATOR_ACTIONS if sheet.side == "predator" else Rule.TURN_SOLDIER_ACTIONS
    require_distinct(spent, "/spent/{}", rule)
    has: dict[Spent, object] = {"board": sheet.side == "soldier", "place-claymore": sheet.claymores, "heal": sheet.heal}
    for index, action in enumerate(spent):
        if not has.get(action, True):
            flag(f"/spent/{index}", f"{table.subject(actor)} has no {action} action.", rule)
    for one, other in (("move", "board"), ("melee", "shoot")):
        if sheet.side == "soldier" and one in spent and other in spent:
            flag("/spent", f"A Soldier cannot both {one} and {other} in one turn.", rule)


def _require_hex(table: Chopper, cell: str, pointer: str) -> None:
    if cell not in table.board.hexes:
        flag(pointer, f"{cell} is not a hex of this board.", Rule.SETUP_BOARD)
