"""Cases as plain requests and replies, which another engine can be checked against with no runner of ours."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from tabletop_referee.engine.game import Game
from tabletop_referee.testing.clients import Reply, in_process
from tabletop_referee.testing.finding import cases_of
from tabletop_referee.testing.merging import merged, written
from tabletop_referee.testing.runner import judge, new_request
from tabletop_schemas.cases import Case, CaseFile, Data, Vector
from tabletop_schemas.files import BadFile


def vectors_of(game: Game, rules_version: int, *, inline_boards: bool = False) -> list[Vector]:
    """The requests of each of a game's cases that holds under this version. Each request comes once."""
    found: dict[str, Vector] = {}
    for path, file in cases_of(game):
        for case in file.cases:
            pinned = new_request(case, file).get("rules_version")
            if pinned not in (None, rules_version):
                continue
            case.rules_version = rules_version
            if failures := judge(case, file, in_process()).failures:
                if pinned is None and rules_version != game.rules_version:
                    continue  # With no version named, a case speaks only for the newest.
                raise BadFile("\n".join([f"{path}: This case fails: {case.name}", *failures]))
            for vector in _Script(_with_its_board(case, file) if inline_boards else case, file).vectors():
                first = found.setdefault(written([vector.route, vector.request]), vector)
                first.rules = sorted({*first.rules, *vector.rules})
    return list(found.values())


def _with_its_board(case: Case, file: CaseFile) -> Case:
    """The case with a copy of its built-in board, unless it is about that board's name."""
    route, client = f"/v1/games/{file.game}", in_process()
    state = client(f"{route}/new", new_request(case, file)).body.get("state")
    if not state or "components" in state:
        return case
    components = client(f"{route}/components?board={state['board']}", None).body.get("components")
    copy = replace(case, new=case.new | {"board": None, "components": components})
    return case if judge(copy, file, client).failures else copy


@dataclass
class _Script:
    """One case, with one request for each action."""

    case: Case
    file: CaseFile
    cited: set[str] = field(default_factory=set)
    """By the replies so far. A state that a rule led to is beyond an engine that lacks the rule."""

    def vectors(self) -> Iterator[Vector]:
        case = self.case
        request, started = self._start()
        yield self._vector("new", "new", request, started, proves=not case.actions and not case.given)
        if not started.ok:
            return
        state, rolls = merged(started.body["state"], case.given), list(case.rolls)
        if case.given and not case.actions:
            yield self._asked("the given state", "batch", {"state": state, "actions": []})
        for number, action in enumerate(case.actions, 1):
            request = {"state": state, "action": action, "rolls": rolls}
            if number < len(case.actions):
                request["rolls"], rolls = self._split(request)
            played = self._post("adjudicate", request)
            yield self._vector(f"action {number}", "adjudicate", request, played)
            state = played.body["state"] if played.ok else state
        for seen in case.views:
            viewer = {"player": seen.player} if seen.player else {}
            yield self._asked(f"the view of {seen.player or 'a spectator'}", "view", {"state": state} | viewer)
        for number, action in enumerate([*case.legal, *case.not_legal], 1):
            yield self._asked(f"check {number}", "check", {"state": state, "action": action})

    def _start(self) -> tuple[Data, Reply]:
        """With its rolls in place of its seed, so that an engine need not derive dice as we do."""
        request = new_request(self.case, self.file)
        started = self._post("new", request)
        scripted = {name: value for name, value in request.items() if name not in ("seed", "client_seed")}
        scripted["rolls"] = [roll["result"] for roll in started.body.get("rolls", ())]
        again = self._post("new", scripted)
        is_same = all(again.body.get(name) == started.body.get(name) for name in ("state", "detail"))
        return (scripted, again) if is_same else (request, started)

    def _split(self, request: Data) -> tuple[list[int | str], list[int | str]]:
        """The rolls that this action uses, and the rest."""
        rolls, used = request["rolls"], 0
        while used < len(rolls) and not self._post("adjudicate", request | {"rolls": rolls[:used]}).ok:
            used += 1
        return rolls[:used], rolls[used:]

    def _asked(self, step: str, route: str, request: Data) -> Vector:
        return self._vector(step, route, request, self._post(route, request))

    def _vector(self, step: str, route: str, request: Data, reply: Reply, *, proves: bool = True) -> Vector:
        citing = [reply.body, *reply.body.get("events", ()), *reply.body.get("rolls", ())]
        rules = {each["rule"] for each in citing if "rule" in each}
        if proves:
            rules |= self.cited | set(self.case.rules)
            self.cited = rules if route == "adjudicate" else self.cited
        return Vector(
            name=f"{self.case.name}: {step}",
            rules=sorted(rules),
            route=self._path(route),
            request=request,
            status=reply.status,
            reply=reply.body,
        )

    def _post(self, route: str, request: Data) -> Reply:
        return in_process()(self._path(route), request)

    def _path(self, route: str) -> str:
        return f"/v1/games/{self.file.game}/{route}"
