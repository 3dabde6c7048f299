"""Check a session's export with the standard library alone: `python verify_export.py EXPORT.json`.

It checks the commitment, every roll and the hash chain, as docs/fairness.md defines them. Compare the commitment and a
step's hash that it prints with those that you saved during play. It does not check that the rules were followed.
"""

import hashlib
import hmac
import json
import sys
from itertools import count
from pathlib import Path


def roll(seed, client_seed, step, index, sides):
    for attempt in count():
        x = int.from_bytes(hmac.digest(seed, f"{client_seed}:{step}:{index}:{attempt}".encode(), "sha256")[:4], "big")
        if x < 2**32 - 2**32 % sides:
            break
    return x % sides + 1


def link(key, previous, fields, *leave_out):
    kept = {name: value for name, value in fields.items() if name not in leave_out}
    text = json.dumps(kept, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hmac.digest(key, (previous + text).encode(), "sha256").hex()


export = json.loads(
    Path(sys.argv[1]).read_bytes(),
    object_hook=lambda members: {name: value for name, value in members.items() if value is not None} or [],
    parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
)
seed = export["seed"].encode()
if hashlib.sha256(b"referee-commitment:" + seed).hexdigest() != export["commitment"]:
    sys.exit("The seed does not match the commitment.")
print("commitment", export["commitment"])

key = hmac.digest(hmac.digest(export["id"].encode(), seed, "sha256"), b"referee-chain\x01", "sha256")  # HKDF
previous = link(key, "", export, "seed", "entries", "receipt")
for step, entry in enumerate(export["entries"]):
    for index, logged in enumerate(entry["rolls"]):
        if logged["number"] != roll(seed, export["client_seed"], step, index, logged["sides"]):
            sys.exit(f"Step {step}: roll {index} does not come from the seed.")
    previous = link(key, previous, entry, "hash")
    if entry["step"] != step or entry["hash"] != previous:
        sys.exit(f"Step {step}: the entry does not match its hash.")
    print("step", step, previous)
if not export["entries"] or export["entries"][-1]["kind"] != "close":
    sys.exit("The log breaks off without its close.")
print("The commitment, every roll and the chain hold.")
