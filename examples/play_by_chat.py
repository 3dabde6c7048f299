"""A host for a game by chat: `python play_by_chat.py ann bob cy di`, with the standard library alone.

The chat is this terminal: a line `ann: 2` is ann picking her second action, and `ann: resign` is her resigning. For a
real chat, replace `say` and the loop in `listen`. The referee keeps the game and the clock, so the host keeps neither.
"""

import argparse
import json
import os
import sys
import threading
from urllib.error import HTTPError
from urllib.request import Request, urlopen

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("players", nargs="+")
parser.add_argument("--game", default="hamsters")
parser.add_argument("--seconds", type=int, default=120, help="The time for each move.")
parser.add_argument("--on-timeout", choices=["bot", "resign"], default="bot")
parser.add_argument("--url", default=os.environ.get("REFEREE_URL", "http://127.0.0.1:8000"))
args = parser.parse_args()
menus = {}


def call(path, token="", body=None):
    """The reply, or the problem. In a session a request that got no answer is safe to send again."""
    headers = {"Authorization": f"Bearer {token}", "X-API-Key": os.environ.get("REFEREE_API_KEY", "")}
    request = Request(f"{args.url}/v1{path}", None if body is None else json.dumps(body).encode(), headers)
    for _ in range(30):
        try:
            with urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except OSError as error:
            if isinstance(error, HTTPError) and error.code < 500:
                return json.load(error)
            threading.Event().wait(1)
    sys.exit(f"The referee at {args.url} does not answer.")


def must(reply):
    return sys.exit(reply["detail"]) if "code" in reply else reply


def say(to, text):
    sys.stdout.write(f"[{to}] {text}\n")
    sys.stdout.flush()


def offer(player, step, seconds):
    """Send a player their menu in private. Their own token gets it, so it holds nothing that they may not know."""
    page = must(call(f"{game}/actions", tokens[player], {"step": step, "player": player, "describe": True}))
    menus[player] = step, {str(number): action for number, action in enumerate(page["actions"], 1)}
    labels = (f"{number}. {described['label']}" for number, described in enumerate(page["descriptions"], 1))
    say(player, f"Your move, within {seconds} s: " + " | ".join(labels))


def listen():
    for line in sys.stdin:
        player, _, word = (part.strip() for part in line.partition(":"))
        step, menu = menus.get(player, (None, {}))
        if word == "resign" and player in tokens:
            step, action = call(session, tokens[player])["session"]["step"], {"player": player, "type": "resign"}
        elif (action := menu.get(word)) is None:
            say(player, "Answer with a number from your menu, or with resign.")
            continue
        reply = call(f"{game}/adjudicate", tokens[player], {"step": step, "action": action})
        for text in [reply["detail"]] if "code" in reply else [e["text"] for e in reply["events"] if "seen_by" in e]:
            say(player, text)


opened = must(call("/sessions", body={"move_seconds": args.seconds, "on_timeout": args.on_timeout, "label": "chat"}))
game, session, host = f"/games/{args.game}", f"/sessions/{opened['session']['id']}", opened["host_token"]
started = must(call(f"{game}/new", host, {"session": opened["session"]["id"], "players": args.players}))
tokens = {seat["player"]: seat["token"] for seat in started["seats"]}
say("all", f"Keep this receipt: {json.dumps(started['session'])}")
threading.Thread(target=listen, daemon=True).start()

# The public channel is fed with the spectator's token, so that no secret can reach it. Waiting also runs the clock.
seen, news, offered = -1, started, set()
while not news.get("finished"):
    news = must(call(f"{session}?after={seen}&wait=50", started["spectator_token"]))
    seen = news["session"]["step"]
    for event in (event for entry in news.get("entries", []) for event in entry["events"]):
        say("all", event["text"])
    for clock in news["session"]["clocks"]:
        if (clock["player"], clock["deadline"]) not in offered:
            offered.add((clock["player"], clock["deadline"]))
            offer(clock["player"], seen, clock["seconds_left"])

must(call(f"{session}/close", host, {}))
finding = must(call("/verify", body=must(call(f"{session}/export", host)) | {"receipt": started["session"]}))
say(
    "all",
    f"Won by {', '.join(news['winners']) or 'nobody'}. The signed log {'holds' if finding['valid'] else 'FAILS'}.",
)
