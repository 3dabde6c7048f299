"""Plays one case and says what did not hold."""

from collections.abc import Callable, Iterator
from typing import Any

from tabletop_referee.registry import GAMES
from tabletop_referee.testing.clients import Client, Reply
from tabletop_referee.testing.merging import Difference, differences, matches, merged, written
from tabletop_referee.testing.vocabulary import vocabulary_of
from tabletop_schemas.cases import Case, CaseFile, Data

_SEED = "case"

Post = Callable[[str, Data], Reply]


def failures_of(case: Case, file: CaseFile, client: Client) -> list[str]:
    """Empty if the case passes."""

    def post(route: str, body: Data) -> Reply:
        return client(f"/v1/games/{file.game}/{route}", body)

    return list(vocabulary_of(GAMES[file.game]).faults_in(case)) or [str(fault) for fault in _play(case, file, post)]


def _play(case: Case, file: CaseFile, post: Post) -> Iterator[object]:
    new = merged(_pinned(file), _pinned(case))
    started = post("new", new if "rolls" in new else {"seed": _SEED} | new)
    if not started.ok:
        yield from _judge_refusal(case, started, "new", is_awaited=not case.actions and not case.given)
        return

    state = merged(started.body["state"], case.given)
    played = post("batch", {"state": state, "actions": case.actions, "rolls": case.rolls})
    if played.ok and case.refused:
        yield Difference("refused", case.refused, "accepted")
    elif played.ok:
        # With no action to play, the events and rolls are those of setting up.
        of_setup = {} if case.actions else {name: started.body[name] for name in ("events", "rolls")}
        yield from _judge_result(case, played.body | of_setup, post)
    else:
        index = played.body.get("index")
        is_awaited = index == len(case.actions) - 1 if case.actions else True
        yield from _judge_refusal(case, played, "the case" if index is None else f"action {index + 1}", is_awaited)
        if case.refused and is_awaited and _looks_further(case):
            before = post("batch", {"state": state, "actions": case.actions[:-1], "rolls": case.rolls})
            yield from _judge_result(case, before.body, post) if before.ok else [_said("the case", before)]


def _pinned(scope: Case | CaseFile) -> Data:
    return scope.new if scope.rules_version is None else {"rules_version": scope.rules_version} | scope.new


def _looks_further(case: Case) -> bool:
    return any((case.then, case.result, case.events, case.no_events, case.views, case.legal, case.not_legal))


def _judge_refusal(case: Case, reply: Reply, subject: str, is_awaited: bool) -> Iterator[object]:
    problem = reply.body
    if not (case.refused and is_awaited):
        yield _said(subject, reply)
    elif case.refused not in (problem.get("rule"), problem.get("code")):
        yield Difference("refused", case.refused, f"{_ground(reply)}: {problem.get('detail')}")
    else:
        detail = problem.get("detail", "")
        yield from (Difference("says", piece, detail) for piece in case.says if str(piece) not in detail)


def _judge_result(case: Case, result: Data, post: Post) -> Iterator[object]:
    state = result["state"]
    yield from differences(state, case.then or {}, "then")
    yield from differences(result, case.result or {}, "result")
    yield from _judge_events(case, result["events"])
    for seen in case.views:
        reply = post("view", {"state": state, "player": seen.player})
        place = f"views/{seen.player or 'spectator'}"
        yield from differences(reply.body["view"], seen.view, place) if reply.ok else [_said(place, reply)]
    for action in case.legal:
        if not (reply := post("check", {"state": state, "action": action})).ok:
            yield _said(f"legal action {written(action)}", reply)
    for action in case.not_legal:
        reply = post("check", {"state": state, "action": action})
        if reply.body.get("code") != "illegal-action":
            actual = "legal" if reply.ok else f"{_ground(reply)}: {reply.body.get('detail')}"
            yield Difference(f"not_legal {written(action)}", "illegal-action", actual)


def _judge_events(case: Case, events: list[Data]) -> Iterator[object]:
    remaining = iter(events)
    for index, wanted in enumerate(case.events):
        if not any(matches(event, wanted) for event in remaining):
            told = "\n            ".join(map(written, events)) or "(no events)"
            yield f"events/{index}\n  expected: {written(wanted)}\n  actual:   {told}"
            break
    for index, unwanted in enumerate(case.no_events):
        yield from (Difference(f"no_events/{index}", None, event) for event in events if matches(event, unwanted))


def _said(subject: str, reply: Reply) -> str:
    return f"The referee refused {subject} with {_ground(reply)}: {reply.body.get('detail')}"


def _ground(reply: Reply) -> Any:
    return reply.body.get("rule") or reply.body.get("code") or reply.status
