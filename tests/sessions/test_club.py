"""examples/play_by_chat.py runs a club's games through two kills of the service."""

import json
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from threading import Timer

import pytest

from tabletop_referee.registry import GAMES
from tests.servers import ROOT, environment, redis_server, referee_server, wait_for
from tests.sessions.tables import HttpClient, bearer, ok

PLAYERS = ["ann", "bob", "cy"]
PLANS = [plan for plan in ("draw", "abort", "resignation", "undo", "draw", "time") for _ in GAMES]
TABLES = range(len(PLANS))
MOVES = 3


class Club:
    def __init__(self, service, save):
        self.service, self.save, self.said = service, save, []

    @contextmanager
    def running(self, bank_seconds):
        command = [sys.executable, "-I", "-S", ROOT / "examples/play_by_chat.py", self.save]
        env = environment(REFEREE_URL=self.service.url, BANK_SECONDS=bank_seconds)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(command, env=env, **pipes) as self.process:
            watchdog = Timer(240, self.process.kill)
            watchdog.start()
            try:
                yield
            finally:
                watchdog.cancel()
                self.process.kill()
                self.said += self.process.stdout

    def type(self, player, *words):
        print(f"{player}:", *words, file=self.process.stdin, flush=True)

    def tables(self):
        return json.loads(self.save.read_text()) if self.save.exists() else []

    def hear(self, pattern, count):
        """Read on until so many lines in all have matched."""
        heard = sum(bool(re.search(pattern, line)) for line in self.said)
        while heard < count:
            self.said.append(line := self.process.stdout.readline())
            assert re.match(r"\[\w+\] (Table|Done)", line), self.said[-5:]
            heard += bool(re.search(pattern, line))

    def order(self, orders):
        """Type these, each of which makes a step, and read on until every table has been heard to take its own."""
        done = sum(line.endswith("] Done.\n") for line in self.said) + len(orders)
        steps = sum(line.startswith("[all]") and ", step " in line for line in self.said) + len(orders)
        for order in orders:
            self.type(*order)
        self.hear(r"\] Done\.$", done)
        self.hear(r"^\[all\] Table \d+, step", steps)
        wait_for(lambda: sum(table["after"] + 1 for table in self.tables()) >= steps)


def notices_due(entries):
    """Everyone hears of every step, and a player hears of each new choice that is theirs."""
    waiting = []
    for entry in entries:
        yield entry["step"], "all"
        is_new = entry["kind"] != "proposal" or entry.get("carried")
        others_still_waiting = set(waiting) - {entry["by"]} if entry["kind"] == "action" else set()
        yield from ((entry["step"], each) for each in entry["to_act"] if is_new and each not in others_still_waiting)
        waiting = entry["to_act"]


@pytest.mark.slow
def test_thirty_games_end_rightly_with_no_notice_missed_or_doubled(tmp_path):
    slow, games = range(PLANS.index("time")), list(GAMES)

    def with_plan(*wanted):
        return [table for table in slow if PLANS[table] in wanted]

    def kill():
        service.kill()
        Timer(0.5, service.start).start()

    with redis_server() as store, referee_server(REFEREE_REDIS_URL=store.url) as service:
        club = Club(service, tmp_path / "club.json")
        with club.running(bank_seconds=3600):
            club.order([("ann", "new", games[table % len(games)], "bob", "cy") for table in slow])
            for move in range(MOVES):
                if move == 1:
                    kill()
                club.order([(table["to_act"][0], number, 1) for number, table in enumerate(club.tables())])
            kill()
            club.order([(player, table, "undo", 0) for table in with_plan("undo") for player in PLAYERS])
            for player in PLAYERS:
                orders = [(player, table, "draw") for table in with_plan("draw", "undo")]
                orders += [(player, table, "resign") for table in with_plan("resignation") if not is_over(club, table)]
                orders += [(player, table, "abort") for table in with_plan("abort") if not is_over(club, table)]
                club.order(orders)
            wait_for(lambda: all(is_over(club, table) for table in slow))
        with club.running(bank_seconds=1):
            for table in TABLES[len(slow) :]:
                club.type("ann", "new", games[table % len(games)], "bob", "cy")
            club.hear(" is over: ", len(TABLES))
            wait_for(lambda: sum("receipt" in table for table in club.tables()) == len(TABLES))

        client, due, found = HttpClient(service.port), Counter(), []
        for number, table in enumerate(club.tables()):
            export = ok(client.get(f"{table['path']}/export", headers=bearer(table["token"])))
            due.update((number, *notice) for notice in notices_due(export["entries"][:-1]))
            found.append(ok(client.post("/v1/verify", json=export | {"receipt": table["receipt"]})))

    heard = (re.match(r"\[(\w+)\] Table (\d+), step (\d+)", line) for line in club.said)
    assert Counter((int(each[2]), int(each[3]), each[1]) for each in heard if each) == due
    assert [(each["valid"], each["ending"], each.get("undos", 0)) for each in found] == [
        (True, "draw", 1) if plan == "undo" else (True, plan, 0) for plan in PLANS
    ]
    assert club.save.stat().st_mode & 0o077 == 0


def is_over(club, table):
    return "receipt" in club.tables()[table]
