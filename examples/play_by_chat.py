"""A club's back end for slow games by chat, with the standard library alone: `python play_by_chat.py club.json`.

The chat is this terminal. `ann: new hamsters bob cy` opens a table. At table 0, `ann: 0 3` picks her third action, and
`ann: 0 resign`, `0 draw`, `0 abort` and `0 undo 4` do as they say. For a real chat, replace `say` and `sys.stdin`.
"""

import json
import os
import sys
import threading
import time
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

URL, SAVE = os.environ.get("REFEREE_URL", "http://127.0.0.1:8000"), Path(sys.argv[1])
TERMS = {"bank_seconds": int(os.environ.get("BANK_SECONDS", 604_800)), "increment_seconds": 5, "on_timeout": "resign"}
tables = json.loads(SAVE.read_text()) if SAVE.exists() else []


def call(path, token, method="POST", **body):
    """The reply, or the problem. A request that got no answer is safe to send again."""
    headers = {"Authorization": f"Bearer {token}", "X-API-Key": os.environ.get("REFEREE_API_KEY", "")}
    while True:
        try:
            return json.load(urlopen(Request(URL + path, json.dumps(body).encode(), headers, method=method), None, 60))
        except (OSError, HTTPException) as error:
            if getattr(error, "code", 500) < 500:
                return json.load(error)
            time.sleep(1)


def say(to, text):
    os.write(1, f"[{to}] {text}\n".encode())


def obey(player, number, word, *more):
    if number == "new":
        game = f"/v1/games/{word}"
        new = call(f"{game}/new", call("/v1/sessions", "", **TERMS)["host_token"], players=[player, *more])
        if seats := {seat["player"]: seat["token"] for seat in new.get("seats", [])}:
            table = {"game": game, "path": f"/v1/sessions/{new['session']['id']}", "token": new["spectator_token"]}
            tables.append(table | {"seats": seats, "after": -1, "to_act": [], "menus": {}})
        return new
    table = tables[int(number)]
    token, step = table["seats"][player], table["after"]
    if word in ("draw", "abort", "undo"):
        return call(f"{table['path']}/proposals", token, kind=word, to=int(more[0]) if more else None, step=step)
    action = {"player": player, "type": word} if word == "resign" else table["menus"][player][word]
    return call(f"{table['game']}/adjudicate", token, step=step, action=action)


def listen():
    for player, _, order in (line.partition(":") for line in sys.stdin):
        try:
            say(player, obey(player, *order.split()).get("detail", "Done."))
        except (LookupError, TypeError, ValueError):
            say(player, "Say `new GAME PLAYERS`, or your table and then a number, resign, draw, abort or undo STEP.")


def offer(number, table, player, step):
    page = call(f"{table['game']}/actions", table["seats"][player], step=step, player=player, describe=True)
    table["menus"][player] = {str(pick): action for pick, action in enumerate(page["actions"], 1)}
    labels = (f"{pick}. {each['label']}" for pick, each in enumerate(page["descriptions"], 1))
    say(player, f"Table {number}, step {step}: your move. {' | '.join(labels)}")


def report(number, table):
    """The spectator's token feeds the public channel, so that no secret can reach it."""
    news = call(f"{table['path']}?after={table['after']}", table["token"], "GET")
    for entry in news.get("entries", []):
        waiting, table["to_act"], table["after"] = table["to_act"], entry["to_act"], entry["step"]
        say("all", f"Table {number}, step {entry['step']}: " + " ".join(event["text"] for event in entry["events"]))
        for player in entry["to_act"]:
            if player not in waiting or "carried" in entry or (entry["kind"], entry["by"]) == ("action", player):
                offer(number, table, player, entry["step"])
    if news.get("finished") or "entries" not in news:
        table["receipt"] = call(f"{table['path']}/close", table["token"]).get("session")
        places = ", ".join(f"{each['place']}. {each['player']}" for each in news.get("standings", []))
        say("all", f"Table {number} is over: {news.get('ending', 'stopped')}. {places}")


os.umask(0o077)  # The save holds every seat's token.
threading.Thread(target=listen, daemon=True).start()
while True:
    live = [(number, table) for number, table in enumerate(tables) if "receipt" not in table]
    followed = [{"token": table["token"], "after": table["after"]} for _, table in live]
    for moved in call("/v1/wait", "", wait=2, sessions=followed)["sessions"]:
        report(*live[moved["index"]])
    SAVE.with_suffix(".new").write_text(json.dumps(tables))
    SAVE.with_suffix(".new").replace(SAVE)
