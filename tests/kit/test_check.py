"""`referee check` finds the mistakes that are planted in copies of right games, and none in those games."""

import json

import click
import pytest

from tabletop_referee.cli import check
from tabletop_referee.testing import flaws, harness
from tabletop_referee.testing.flaws import Flaw, Kind, difference
from tabletop_referee.testing.harness import Examination, require_an_end
from tabletop_referee.testing.playouts import variations
from tests.kit.examples import (
    CONNECT_FOUR,
    GO_FISH,
    GOOFSPIEL,
    HEARTS,
    HIGH_CARD,
    LIARS_DICE,
    LIARS_DICE_WITH_VIEW,
    PIG,
    declared_in,
    edited,
    referee,
    written,
)

DIE = 'table.die(Rule.SHAKE, f"{player} shakes", seen_by=[player])'
OWN_CUP = "table.state.cups.get(player, []) if player else []"
PLAYS = 'plays {action.card.label}."'
NEXT_HAND = "hand(table, table.player_after(action.player))"
PLAY_REVEALS = ("check=check_play", "check=check_play, reveals=True")
ASK = "    table.ask(Pass"
SHOW_LOWEST = "    table.tell(Rule.DEAL, 'red shows ' + min(hand(table, 'red')).label"
CHANCE_OF = "__import__('{}').{}".format

# Each mistake: what is reported, words that the report has, and the edits that make it.
IN_A_GAME_WITH_ITS_OWN_VIEW = {
    "bids are listed unchecked": (Kind.REFUSED, "must beat", ("candidates=bids", "legal=bids")),
    "a challenge refuses as it is applied": (
        Kind.REFUSED,
        "as it is applied",
        ("Challenge, check=check_challenge", "Challenge"),
        ("    assert claim is not None", "    check_challenge(table, action)"),
    ),
    "sixes are not listed": (Kind.UNLISTED, '"face": 6', ("for face in FACES", "for face in FACES[:5]")),
    "a bid may be of no dice": (Kind.UNLISTED, "passes its check", ("not 1 <= bid.count <=", "not bid.count <=")),
    "the view shows every cup": (Kind.LEAK, "/view/cup", (OWN_CUP, "sum(table.state.cups.values(), [])")),
    "the view shows a spectator a cup": (
        Kind.LEAK,
        "A spectator",
        (OWN_CUP, "table.state.cups.get(player or table.state.turn, [])"),
    ),
    "the dice are declared public": (
        Kind.LEAK,
        "seen_by",
        (", seen_by=[player]", ""),
        ("view=view", "view=view, marks_secret_rolls=True"),
    ),
    "the sampler forgets the viewer's cup": (
        Kind.SAMPLE,
        "/cup",
        ("{sight.player: sight.view.cup} if sight.player else {}", "{}"),
    ),
}
IN_LIARS_DICE = {
    "the highest bid cannot be challenged": (
        Kind.STUCK,
        "has no legal action",
        ("bid is None:", "bid is None or table.state.bid.count == sum(table.state.dice.values()):"),
    ),
    "the sum of a cup is told": (Kind.LEAK, "/events/", ('new dice.", seen_by=[player]', '{sum(state.cups[player])}"')),
    "a challenge tells the next round's dice": (
        Kind.LEAK,
        "goes on hiding",
        ("    table.end_turn(to=loser", "    table.tell(Rule.SHAKE, str(state.cups))\n    table.end_turn(to=loser"),
    ),
    "a bid tells the bidder's dice": (
        Kind.LEAK,
        "reveals=True",
        ("bids {worded", "with {table.state.cups[action.player]} bids {worded"),
    ),
    "a true bid cannot be challenged": (
        Kind.LEAK,
        "only on what the actor knows",
        (
            "bid is None:",
            "bid is None or (table.state.bid.count < 9 and sum(map(sum, table.state.cups.values())) % 2):",
        ),
    ),
    "the dice come from random": (Kind.CHANCE, "Python's `random`", (DIE, CHANCE_OF("random", "randint(1, 6)"))),
    "the dice come from secrets": (Kind.CHANCE, "run twice", (DIE, CHANCE_OF("secrets", "randbelow(6) + 1"))),
    "a check keeps a tally in the state": (
        Kind.CHANGED,
        "/round",
        ("    if table.state.bid is None:", "    table.state.round += 1\n    if table.state.bid is None:"),
    ),
    "a playout loses no die": (Kind.UNWATCHED, "/dice/", ("dice[loser] -= 1", "dice[loser] -= table.is_watched")),
    "a die is lost by nobody": (Kind.CRASH, "KeyError: 'nobody'", ("dice[loser] -= 1", "dice['nobody'] -= 1")),
}
IN_HEARTS = {
    "a pass is told to all": (Kind.LEAK, "goes on hiding", (", seen_by=[each.player, receiver]", "")),
    "a play tells the next hand": (Kind.LEAK, "reveals=True", (PLAYS, f'plays before {{{NEXT_HAND}}}"')),
    "a play that may reveal tells the next hand": (
        Kind.LEAK,
        "goes on hiding",
        (PLAYS, f'plays before {{[card.label for card in {NEXT_HAND}]}}"'),
        PLAY_REVEALS,
    ),
    "a play that may reveal copies the next hand to a public field": (
        Kind.LEAK,
        "a public field has a copy of",
        ("    points: dict", "    note: list[Card]\n    points: dict"),
        ("    state.led = state.led or", f"    state.note = list({NEXT_HAND})\n    state.led = state.led or"),
        PLAY_REVEALS,
    ),
    "the eleventh trick tells a hand": (
        Kind.LEAK,
        "/events/",
        ("Points: {state.points[taker]}.", "{state.hands[taker] if len(state.played) == 44 else 0}"),
    ),
    "a refusal names a card of the next hand": (
        Kind.LEAK,
        "/refusals/",
        ("and must follow suit.", "and must follow before {hand(table, table.player_after(play.player))}."),
    ),
    "a hand of hearts cannot lead": (
        Kind.STUCK,
        "has no legal action",
        ('not is_broken and any(each.suit != "hearts" for each in held)', "state.played"),
    ),
    "a trick is put away in its dict's order": (
        Kind.KEY_ORDER,
        "/played/0",
        ("[trick[player] for player in state.players]", "trick.values()"),
    ),
    "a search finds nothing": (Kind.CRASH, "in pass_cards", ('Card("2C") in hands[player]', "False")),
    "the deal is told to all": (Kind.LEAK, "/events/0/text", (ASK, SHOW_LOWEST + ")\n" + ASK)),
    "any card may be played": (
        Kind.CRASH,
        "ValueError",
        ('choose=Choose(Rule.PLAY, "card", hand), ', ""),
    ),
}
IN_HIGH_CARD = {
    "the last step tells a folded card": (Kind.LEAK, "reveals=True", ('folds."', 'folds {table.state.cards}."')),
    "the showdown is not declared": (Kind.LEAK, "reveals=True", (", reveals=True", "")),
    "one deck serves every game": (Kind.CHANCE, "run twice", ("deck = list(DECK)", "deck = DECK")),
}
IN_GO_FISH = {
    "a draw is told to all": (
        Kind.LEAK,
        "Everyone is told the card",
        ("    if hand.count(", '    table.tell(Rule.ASK, f"{action.player} has {hand[-1]}.")\n    if hand.count('),
    ),
}
IN_PIG = {
    "a score is a fraction": (Kind.STATE, "/scores/", ("+= state.at_stake", "+= state.at_stake / 7")),
    "the winner is a text, not a list": (Kind.STATE, "/outcome/winners", ("WIN, [player]", "WIN, player")),
    "the stake outgrows its bound": (Kind.STATE, "/at_stake", ("at_stake += number", "at_stake += number * 10**15")),
    "an event's text is a number": (Kind.CITATION, "does not fit", ('f"{action.player} rolls a 1."', "number")),
    "a secret roll is kept in the open": (Kind.CRASH, "`Private[...]`", ("ROLL)", "ROLL, seen_by=[action.player])")),
}
PLANTED = [
    pytest.param(path, *mistake[:2], mistake[2:], id=name)
    for path, mistakes in {
        LIARS_DICE_WITH_VIEW: IN_A_GAME_WITH_ITS_OWN_VIEW,
        LIARS_DICE: IN_LIARS_DICE,
        HEARTS: IN_HEARTS,
        HIGH_CARD: IN_HIGH_CARD,
        GO_FISH: IN_GO_FISH,
        PIG: IN_PIG,
    }.items()
    for name, mistake in mistakes.items()
]


def first_flaw(game, seeds="abcdefghij"):
    try:
        for seed in seeds:
            list(Examination(game, {}, seed).steps(300))
    except Flaw as flaw:
        return flaw
    return None


@pytest.mark.parametrize(("path", "kind", "words", "changes"), PLANTED)
def test_a_planted_mistake_is_found_and_named(path, kind, words, changes):
    flaw = first_flaw(declared_in(edited(path, *changes)))
    assert (flaw.kind, words in flaw.detail) == (kind, True), flaw


@pytest.mark.parametrize("seeds", ["a", pytest.param("bcdefgh", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "path",
    [PIG, CONNECT_FOUR, LIARS_DICE, LIARS_DICE_WITH_VIEW, HEARTS, HIGH_CARD, GO_FISH, GOOFSPIEL],
    ids=lambda path: path.stem,
)
def test_a_right_game_passes(path, seeds):
    assert first_flaw(declared_in(edited(path)), seeds) is None


def test_the_set_up_may_show_a_card_to_a_named_table():
    game = declared_in(edited(HEARTS, (ASK, f"{SHOW_LOWEST}, seen_by=table.playing)\n{ASK}")))
    assert [len(list(Examination(game, {}, seed).steps(0))) for seed in "abcdefghij"] == [1] * 10


def test_long_lists_are_shown_where_they_differ():
    assert difference([*range(100)], [*range(99), 7, 8]) == "/99 is 99 in one and 7 in the other"


def test_a_game_with_no_board_is_not_tried_on_a_custom_one():
    assert list(variations(declared_in(edited(HEARTS)))) == ["default"]


def test_a_rule_that_never_returns_is_named(monkeypatch):
    monkeypatch.setattr(flaws, "_MOST_SECONDS", 0.2)
    flaw = first_flaw(declared_in(edited(PIG, ("    if number == 1:", "    while number: pass\n    if number == 1:"))))
    assert (flaw.kind, "in roll" in flaw.detail) == (Kind.HANG, True)


def test_a_game_that_ends_only_by_resigning_is_found(monkeypatch):
    monkeypatch.setattr(harness, "_ENDLESS_STEPS", 1000)
    require_an_end(declared_in(edited(PIG)), "seed")
    with pytest.raises(Flaw, match="does not end"):
        require_an_end(declared_in(edited(PIG, (">= GOAL", "< 0"))), "seed")


def test_the_command_says_what_is_wrong_and_where(tmp_path):
    path = written(tmp_path, LIARS_DICE_WITH_VIEW, ("candidates=bids", "legal=bids"))
    run = referee("check", "liars-dice", "--game", path, "--games", 1)
    assert run.returncode == 1
    assert run.stdout.startswith("A listed action is refused\n")
    assert "liars-dice.turn.raise" in run.stdout
    assert "In game 1 with default, at step 1" in run.stdout


def test_a_draw_from_a_set_is_found(tmp_path):
    run = referee("check", written(tmp_path, PIG, ("table.die(Rule.ROLL)", 'int(set("23456").pop())')), "--steps", 5)
    assert (run.returncode, run.stdout.partition("\n")[0]) == (1, Kind.CHANCE)


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    path = tmp_path_factory.mktemp("baseline") / "pig.json"
    run = referee("check", PIG, "--games", 1, "--baseline", path)
    assert (run.returncode, "Recorded 4 games" in run.stdout) == (0, True), run.stdout + run.stderr
    return path.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        (
            [("holds, and has", "banks, and has"), ("    at_stake: int", "    extra: int = 0\n    at_stake: int")],
            0,
            "as recorded",
        ),
        ([("GOAL = 100", "GOAL = 50")], 1, "differs from its baseline"),
        ([(", check=check_hold", "")], 1, "/legal_actions/0 was 1, and is 2"),
        ([("    at_stake: int", "    extra: int\n    at_stake: int")], 1, "no longer loads"),
    ],
)
def test_a_baseline_holds_a_game_to_its_play_and_its_states(baseline, changes, status, words, tmp_path):
    (path := tmp_path / "pig.json").write_text(baseline, encoding="utf-8")
    run = referee("check", written(tmp_path, PIG, *changes), "--games", 1, "--steps", 5, "--baseline", path)
    assert (run.returncode, words in run.stdout) == (status, True), run.stdout + run.stderr
    assert path.read_text(encoding="utf-8") == baseline


def test_a_baseline_is_read_as_a_tool_may_have_saved_it(tmp_path):
    pig, path = declared_in(edited(PIG)), tmp_path / "pig.json"
    path.write_text('{"version": 1.0, "game": "pig", "games": []}', "utf-16")
    assert check._read_baseline(pig, path) == []
    path.write_text('{"version": 1,\n"games": NaN}')
    with pytest.raises(click.BadParameter, match="json:2: /games: JSON has no NaN"):
        check._read_baseline(pig, path)


@pytest.mark.slow
def test_a_new_rules_version_joins_the_baseline(baseline, tmp_path):
    (path := tmp_path / "pig.json").write_text(baseline, encoding="utf-8")
    changes = (">= GOAL", ">= GOAL / table.rules_version"), ("resign=resign", "resign=resign, rules_version=2")
    assert referee("check", written(tmp_path, PIG, *changes), "--games", 1, "--baseline", path).returncode == 0
    assert {game["new"]["rules_version"] for game in json.loads(path.read_bytes())["games"]} == {1, 2}
