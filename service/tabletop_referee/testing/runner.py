"""Plays one case and says what did not hold."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tabletop_referee.api.problems import CODES
from tabletop_referee.testing.clients import Client, Reply
from tabletop_referee.testing.divergence import first_divergence, is_recording
from tabletop_referee.testing.expectations import Place, Reader
from tabletop_referee.testing.merging import Difference, differences, matches, merged, written
from tabletop_referee.testing.scene import Scene
from tabletop_referee.testing.vocabulary import vocabulary_of
from tabletop_schemas.cases import Case, CaseFile, Data
from tabletop_schemas.fields import nearest, shown
from tabletop_schemas.json_values import JsonSchema

REWORDED = "The event happened, in other words. A rules version does not pin its wording."

_SEED = "case"
_OF_A_RESULT = ("then", "result", "events", "no_events", "views", "legal", "not_legal")
_ANSWERED = {"state": dict, "events": list, "rolls": list}


@dataclass
class Verdict:
    """A case passes if it has no failures."""

    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    rules_version: int | None = None
    """What the referee said that it played under. None if no game began."""


def judge(case: Case, file: CaseFile, client: Client) -> Verdict:
    """Play the case through the client."""
    run = _CaseRun(case, file, client)
    run.check_wording()
    if not run.verdict.failures:
        run.play()
    return run.verdict


def new_request(case: Case, file: CaseFile) -> Data:
    """The body with which the case's game starts."""

    def pinned(scope: Case | CaseFile) -> Data:
        return scope.new if scope.rules_version is None else {"rules_version": scope.rules_version} | scope.new

    new: Data = merged(pinned(file), pinned(case))
    return new if "rolls" in new else {"seed": _SEED} | new


class _CaseRun:
    def __init__(self, case: Case, file: CaseFile, client: Client) -> None:
        self.case, self.file, self.client = case, file, client
        self.verdict = Verdict()
        self.vocabulary = vocabulary_of(file.game, client)
        self.scene = Scene(self.vocabulary, [])
        self.expectations = [name for name in _OF_A_RESULT if getattr(case, name) not in (None, [])]

    def check_wording(self) -> None:
        """The faults that show before any play."""
        case, rules = self.case, self.vocabulary.rules
        cited = [("rule", rule, rules) for rule in case.rules]
        cited += [("rule or code", case.refused, [*rules, *CODES])] if case.refused is not None else []
        for kind, name, known in cited:
            if name not in known:
                self._fail(f"This game has no {kind} {shown(name)}. {nearest(name, known)}")
        if not self.expectations and not case.refused:
            self._fail("The case expects nothing.")
        if case.says and not case.refused:
            self._fail("says is about a refusal, and the case has no refused.")
        if any(not str(piece).strip() for piece in case.says):
            self._fail("says: Any refusal holds an empty text.")
        if case.no_events and case.refused and len(case.actions) <= 1:
            self._fail("no_events: A refused action has no events, and the case has no action before it.")

    def play(self) -> None:
        case = self.case
        started = self._post("new", new_request(case, self.file))
        if not started.ok:
            self._judge_refusal(started, "new", is_awaited=not case.actions and not case.given)
            if self.expectations and not self.verdict.failures:
                self._fail(f"{self.expectations[0]}: No game begins, so there is nothing to hold this to.")
            return
        if not self._is_result(started, "new"):
            return
        self.verdict.rules_version = started.body.get("rules_version", 1)
        self.scene.states.append(started.body["state"])
        state = merged(started.body["state"], case.given)
        played = self._post("batch", {"state": state, "actions": case.actions, "rolls": case.rolls})
        if played.ok and case.refused:
            self._fail(Difference("refused", case.refused, "accepted"))
        elif played.ok and self._is_result(played, "batch"):
            # With no action to play, the events and rolls are those of setting up.
            of_setup = {} if case.actions else {name: started.body[name] for name in ("events", "rolls")}
            self._judge_result(state, played.body | of_setup)
        elif not played.ok:
            index = played.body.get("index")
            is_awaited = index == len(case.actions) - 1 if case.actions else True
            self._judge_refusal(played, "the case" if index is None else f"action {index + 1}", is_awaited)
            if case.refused == "illegal-action" and is_awaited and case.actions:
                self._doubt(case.actions[-1], Scene(self.vocabulary, [*self.scene.states, state]), "when")
            if case.refused and is_awaited and self.expectations:
                before = self._post("batch", {"state": state, "actions": case.actions[:-1], "rolls": case.rolls})
                if not before.ok:
                    self._fail(_said("the case", before))
                elif self._is_result(before, "batch"):
                    self._judge_result(state, before.body)
        if self.verdict.failures and is_recording(case):
            self._find_divergence(state)

    def _find_divergence(self, state: Data) -> None:
        """Report the first step that differs, in place of all that follows from it."""
        reader = Reader(self.scene)
        expected = [reader.read(part, self.vocabulary.event, Place("events")) for part in self.case.events]
        if not reader.faults and (found := first_divergence(self.case, state, expected, partial(self._post, "batch"))):
            self.verdict.failures = [found]

    def _judge_refusal(self, reply: Reply, subject: str, is_awaited: bool) -> None:
        case, problem = self.case, reply.body
        if not (case.refused and is_awaited):
            self._fail(_said(subject, reply))
        elif case.refused not in (problem.get("rule"), problem.get("code")):
            self._fail(Difference("refused", case.refused, reply.grounds))
        else:
            detail = problem.get("detail", "")
            self._fail(*(Difference("says", piece, detail) for piece in case.says if str(piece) not in detail))

    def _judge_result(self, given: Data, result: Data) -> None:
        case, state = self.case, result["state"]
        self.scene.states += [given, state]
        self.verdict.rules_version = result.get("rules_version", 1)
        if case.then is not None:
            # A recording holds the whole state, but its `version` is the format's and follows from no rule.
            then = {name: part for name, part in case.then.items() if name != "version" or len(case.then) == 1}
            self._hold(state, then, self.vocabulary.part("state"), "then")
        if case.result is not None:
            self._hold(result, case.result, self.vocabulary.result, "result")
        self._judge_events(result["events"])
        for seen in case.views:
            reply = self._post("view", {"state": state} | ({"player": seen.player} if seen.player else {}))
            pointer = f"views/{seen.player or 'spectator'}"
            if reply.ok:
                self._hold(reply.body.get("view"), seen.view, self.vocabulary.view, pointer)
            else:
                self._fail(_said(pointer, reply))
        for action in case.legal:
            if not (reply := self._post("check", {"state": state, "action": action})).ok:
                self._fail(_said(f"legal action {written(action)}", reply))
        for index, action in enumerate(case.not_legal):
            reply = self._post("check", {"state": state, "action": action})
            if reply.body.get("code") == "illegal-action":
                self._doubt(action, self.scene, f"not_legal/{index}")
            else:
                actual = "legal" if reply.ok else reply.grounds
                self._fail(Difference(f"not_legal {written(action)}", "illegal-action", actual))

    def _judge_events(self, events: list[Data]) -> None:
        after = 0
        for index, part in enumerate(self.case.events):
            pointer = f"events/{index}"
            if (wanted := self._read(part, self.vocabulary.event, pointer)) is None:
                continue
            found = _first(wanted, events, after)
            if found is None and (found := self._reworded(wanted, events, after)) is not None:
                sentence = Difference(f"{pointer}/text", wanted["text"], events[found].get("text"))
                self.verdict.warnings.append(f"{sentence}\n  {REWORDED}")
            if found is None:
                told = "\n            ".join(map(written, events)) or "(no events)"
                self._fail(f"{pointer}\n  expected: {written(wanted)}\n  actual:   {told}")
                break
            after = found + 1
        for index, part in enumerate(self.case.no_events):
            pointer = f"no_events/{index}"
            if (unwanted := self._read(part, self.vocabulary.event, pointer, unwanted=True)) is not None:
                self._fail(*(Difference(pointer, None, event) for event in events if matches(event, unwanted)))

    def _reworded(self, wanted: Data, events: list[Data], after: int) -> int | None:
        """A case that pins its rules must hold in every later release, and any release may reword a sentence."""
        facts = {name: value for name, value in wanted.items() if name != "text"}
        is_pinned = "rules_version" in new_request(self.case, self.file)
        return _first(facts, events, after) if is_pinned and facts else None

    def _hold(self, actual: object, part: Data, schema: JsonSchema, pointer: str) -> None:
        if (expected := self._read(part, schema, pointer)) is not None:
            self._fail(*differences(actual, expected, pointer))

    def _read(self, part: Data, schema: JsonSchema, pointer: str, *, unwanted: bool = False) -> Any:
        """None if no reply could meet the part, which fails the case."""
        reader = Reader(self.scene, unwanted=unwanted)
        read = reader.read(part, schema, Place(pointer))
        self._fail(*reader.faults)
        self.verdict.warnings += reader.doubts
        return None if reader.faults else read

    def _doubt(self, action: Data, scene: Scene, pointer: str) -> None:
        """An action that names nobody is refused whatever the rule. But that may be the point of the case."""
        reader = Reader(scene, unwanted=True)
        stated = {name: value for name, value in action.items() if value is not None}
        reader.read(stated, self.vocabulary.part("actions")["items"], Place(pointer))
        self.verdict.warnings += [f"{fault} That alone gets the action refused." for fault in reader.faults]

    def _is_result(self, reply: Reply, route: str) -> bool:
        """Another engine may be half built."""
        lacking = [name for name, kind in _ANSWERED.items() if not isinstance(reply.body.get(name), kind)]
        self._fail(*(f"The server's reply to {route} has no {name}." for name in lacking))
        return not lacking

    def _post(self, route: str, body: Data) -> Reply:
        return self.client(f"/v1/games/{self.file.game}/{route}", body)

    def _fail(self, *failures: object) -> None:
        self.verdict.failures += map(str, failures)


def _first(wanted: Data, events: list[Data], start: int) -> int | None:
    return next((index for index in range(start, len(events)) if matches(events[index], wanted)), None)


def _said(subject: str, reply: Reply) -> str:
    return f"The referee refused {subject} with {reply.grounds}"
