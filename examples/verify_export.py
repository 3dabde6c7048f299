"""Check a session's export with the standard library alone: `python verify_export.py EXPORT.json`.

It checks the commitment, every roll, the hash chain and its signature, as docs/fairness.md defines them. Compare the
commitment and the public key that it prints with those that you saved during play; for an unsigned log, compare a
step's hash. It does not check that the rules were followed.
"""

import hashlib
import hmac
import json
import sys
from itertools import count
from pathlib import Path

P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D, SQRT_MINUS_1 = -121665 * pow(121666, -1, P) % P, pow(2, (P - 1) // 4, P)


def roll(seed, client_seed, step, index, sides):
    for attempt in count():
        x = int.from_bytes(hmac.digest(seed, f"{client_seed}:{step}:{index}:{attempt}".encode(), "sha256")[:4], "big")
        if x < 2**32 - 2**32 % sides:
            break
    return x % sides + 1


def in_order(value):
    """RFC 8785 sorts keys by UTF-16 unit."""
    if isinstance(value, dict):
        return {key: in_order(value[key]) for key in sorted(value, key=lambda key: key.encode("utf-16-be"))}
    return list(map(in_order, value)) if isinstance(value, list) else value


def message(previous, fields, *leave_out):
    kept = {name: value for name, value in fields.items() if name not in leave_out}
    return (previous + json.dumps(in_order(kept), separators=(",", ":"), ensure_ascii=False)).encode()


def link(key, previous, fields, *leave_out):
    return hmac.digest(key, message(previous, fields, *leave_out), "sha256").hex()


def add(one, other):
    (x1, y1), (x2, y2) = one, other
    t = D * x1 * x2 * y1 * y2
    return (x1 * y2 + x2 * y1) * pow(1 + t, -1, P) % P, (y1 * y2 + x1 * x2) * pow(1 - t, -1, P) % P


def times(scalar, point):
    total = (0, 1)
    for bit in bin(scalar)[2:]:
        total = add(add(total, total), point) if bit == "1" else add(total, total)
    return total


def point_of(encoded):
    sign, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    roots = [x % P for x in (root, -root, root * SQRT_MINUS_1, -root * SQRT_MINUS_1) if (x * x - square) % P == 0]
    return next(((x, y) for x in roots if x % 2 == sign and y < P), None)


def is_signed(public_key, signature, text):
    """Ed25519 as RFC 8032 defines it, since the standard library has none. Any library's will do instead."""
    a, r, s = point_of(public_key), point_of(signature[:32]), int.from_bytes(signature[32:], "little")
    k = int.from_bytes(hashlib.sha512(signature[:32] + public_key + text).digest(), "little") % ORDER
    base = point_of((4 * pow(5, -1, P) % P).to_bytes(32, "little"))
    return bool(a and r) and len(signature) == 64 and s < ORDER and times(s, base) == add(r, times(k, a))


def read(path):
    return json.loads(
        Path(path).read_bytes(),
        object_hook=lambda members: {name: value for name, value in members.items() if value is not None} or [],
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )


def check(export):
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
        signed = message(previous, entry, "hash", "signature")
        previous = link(key, previous, entry, "hash")
        if entry["step"] != step or entry["hash"] != previous:
            sys.exit(f"Step {step}: the entry does not match its hash.")
        print("step", step, previous)
    if not export["entries"] or export["entries"][-1]["kind"] != "close":
        sys.exit("The log breaks off without its close.")
    if "public_key" not in export:
        print("The commitment, every roll and the chain hold. The log is not signed.")
    elif is_signed(bytes.fromhex(export["public_key"]), bytes.fromhex(entry.get("signature", "")), signed):
        print("public_key", export["public_key"])
        print("The commitment, every roll, the chain and its signature hold.")
    else:
        sys.exit("The close is not signed by the export's public key.")


try:
    check(read(sys.argv[1]))
except KeyError as field:
    sys.exit(f"The export lacks the field {field}.")
except (OSError, ValueError, TypeError) as error:
    sys.exit(f"This cannot be read as an export: {error}.")
