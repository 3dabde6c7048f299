"""Plays games to the end with random legal actions, using nothing but HTTP.

python examples/play.py [URL [GAME...]]
"""

import json
import random
import sys
from urllib.request import Request, urlopen

url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"


def post(path, **body):
    request = Request(url + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urlopen(request) as response:
        return json.load(response)


for game in sys.argv[2:] or ["candyland", "chopper"]:
    result = post(f"/v1/games/{game}/new", players=["red", "blue", "green"], include=["actions"])
    while not result["finished"]:
        action = random.choice(result["actions"])
        result = post(f"/v1/games/{game}/adjudicate", state=result["state"], action=action, include=["actions"])
        for event in result["events"]:
            print(f"  {event['text']}  [{event['rule']}]")
    print(f"{game} ended after {result['state']['step']} actions. Winners: {', '.join(result['winners']) or 'none'}")
