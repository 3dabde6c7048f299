"""`referee check` finds the faults that are planted in a copy of Liar's Dice, and none in the game itself."""

import pytest

from tabletop_referee.testing.flaws import Flaw, Kind
from tabletop_referee.testing.harness import Examination
from tests.kit.examples import LIARS_DICE, PIG, declared_in, edited, referee

DIE = 'table.die(Rule.SHAKE, f"{player} shakes", seen_by=[player])'
OWN_CUP = "table.state.cups.get(player, []) if player else []"
PLANTED = {
    "bids are listed unchecked": (Kind.REFUSED, "must beat", ("candidates=bids", "legal=bids")),
    "a challenge refuses as it is applied": (
        Kind.REFUSED,
        "as it is applied",
        ("Challenge, check=check_challenge", "Challenge"),
        ("    assert claim is not None", "    check_challenge(table, action)"),
    ),
    "sixes are not listed": (Kind.UNLISTED, '"face": 6', ("for face in FACES", "for face in FACES[:5]")),
    "the highest bid cannot be challenged": (
        Kind.STUCK,
        "has no legal action",
        ("bid is None:", "bid is None or table.state.bid.count == sum(table.state.dice.values()):"),
    ),
    "the view shows every cup": (Kind.LEAK, "/view/cup", (OWN_CUP, "sum(table.state.cups.values(), [])")),
    "the view shows a spectator a cup": (
        Kind.LEAK,
        "A spectator",
        (OWN_CUP, "table.state.cups.get(player or table.state.turn, [])"),
    ),
    "the dice are rolled in the open": (
        Kind.LEAK,
        "seen_by",
        (", seen_by=[player]", ""),
        ("view=view", "view=view, marks_secret_rolls=True"),
    ),
    "the shake is told to all": (
        Kind.LEAK,
        "/events/",
        ("sorted(rolls)", "sorted(rolls)\n        table.tell(Rule.SHAKE, str(state.cups[player]))"),
    ),
    "a bid tells the bidder's dice": (
        Kind.LEAK,
        "reveals=True",
        ('showing {action.face}."', 'showing {action.face}, with {table.state.cups[action.player]}."'),
    ),
    "a true bid cannot be challenged": (
        Kind.LEAK,
        "only on what the actor knows",
        (
            "bid is None:",
            "bid is None or (table.state.bid.count < 9 and sum(map(sum, table.state.cups.values())) % 2):",
        ),
    ),
    "the dice come from random": (Kind.CHANCE, "Python's `random`", (DIE, "__import__('random').randint(1, 6)")),
    "the dice come from secrets": (Kind.CHANCE, "run twice", (DIE, "__import__('secrets').randbelow(6) + 1")),
    "a check keeps a tally in the state": (
        Kind.CHANGED,
        "/round",
        ("    if table.state.bid is None:", "    table.state.round += 1\n    if table.state.bid is None:"),
    ),
    "the sampler forgets the viewer's cup": (
        Kind.SAMPLE,
        "/cup",
        ("{sight.player: sight.view.cup} if sight.player else {}", "{}"),
    ),
    "a playout loses no die": (
        Kind.UNWATCHED,
        "/dice/",
        ("state.dice[loser] -= 1", "state.dice[loser] -= table.is_watched"),
    ),
    "a die is lost by nobody": (
        Kind.CRASH,
        "KeyError: 'nobody'",
        ("state.dice[loser] -= 1", "state.dice['nobody'] -= 1"),
    ),
}


def first_flaw(game):
    try:
        for seed in "abcdefghij":
            list(Examination(game, {}, seed).steps(100))
    except Flaw as flaw:
        return flaw
    return None


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_and_named(name):
    kind, words, *changes = PLANTED[name]
    flaw = first_flaw(declared_in(edited(LIARS_DICE, *changes)))
    assert flaw.kind == kind
    assert words in flaw.detail


@pytest.mark.parametrize("path", [PIG, LIARS_DICE], ids=lambda path: path.stem)
def test_the_command_finds_no_fault_in_an_example(path):
    run = referee("check", path, "--games", 1)
    assert (run.returncode, "no fault" in run.stdout) == (0, True), run.stdout + run.stderr


def test_the_command_says_what_is_wrong_and_where(tmp_path):
    (tmp_path / "game.py").write_text(edited(LIARS_DICE, ("candidates=bids", "legal=bids")), encoding="utf-8")
    run = referee("check", "liars-dice", "--game", tmp_path / "game.py", "--games", 1)
    assert run.returncode == 1
    assert run.stdout.startswith("A listed action is refused\n")
    assert "liars-dice.turn.raise" in run.stdout
    assert "In game 1 with default, at step 1" in run.stdout
