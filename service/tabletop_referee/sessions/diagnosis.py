"""Why a call to Redis failed, in words that tell the operator what to change."""

import re

import redis

_ACL = "Give the user the ACL in docs/operations.md."
# Redis words these differently from one version to the next, and differently again inside a script.
_CAUSES = {
    r"DB index is out of range": "the server has no database of the number in REFEREE_REDIS_URL.",
    r"SELECT is not allowed in cluster mode": "a cluster has only database 0: take the number out of its URL.",
    r"cluster support disabled": "the server is not a cluster: take +cluster out of REFEREE_REDIS_URL.",
    r"^(MOVED|ASK) ": "the server is part of a cluster: start REFEREE_REDIS_URL with redis+cluster or rediss+cluster.",
    r"permissions? to run the '([\w|]+)'": rf"the user may not run \1. {_ACL}",
    r"can't run this command.* \[(\w+)\]": rf"the user may not run \1. {_ACL}",
    r"(permissions? to|can't) access .*key": f"the user may not use the keys referee:*. {_ACL}",
    r"(permissions? to access|can't publish) .*channel": f"the user may not use the channels referee:*. {_ACL}",
    r"^NOPERM|ACL failure|The user executing the script": f"the user may not run a command that is needed. {_ACL}",
    r"unknown command .(\w+)": r"the server has no command \1: it is too old, or has that command switched off.",
    r"\bOOM ": "the server has reached its maxmemory.",
    r"\bMISCONF ": "the server cannot write to its disk, which may be full. Its own log has the cause.",
    r"\bREADONLY ": "the server is a replica: REFEREE_REDIS_URL must lead to the primary.",
    r"\bNOREPLICAS ": "the server has fewer replicas than its min-replicas-to-write.",
    r"\bWRONGTYPE ": "something else has written to a key under referee:.",
}


def cause_of(error: Exception) -> str:
    """A line for the log. Redis may quote a command, seed and all, so nothing that it quotes is repeated."""
    if not isinstance(error, redis.ResponseError):
        if "IP address mismatch" in str(error):
            return f"{error} If this is a cluster's node, have it announce its name: see docs/operations.md."
        return str(error)
    text = f"{error.status_code or ''} {error}".strip()
    for sign, cause in _CAUSES.items():
        if found := re.search(sign, text):
            return found.expand(cause)
    return re.split(r"""['"`]""", text)[0][:200]


def is_full(error: Exception) -> bool:
    """Whether Redis refused a write for want of memory."""
    return isinstance(error, redis.ResponseError) and "OOM " in f"{error.status_code} {error}"
