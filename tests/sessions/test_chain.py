"""Keys that are players' names sort as RFC 8785 says, and logs that sorted them by code point still hold."""

import hmac

import rfc8785

from tabletop_referee.sessions.chain import canonical, is_linked, link
from tabletop_schemas.exports import Entry

HAMSTER, WIDE_A = "\N{HAMSTER FACE}", "\N{FULLWIDTH LATIN SMALL LETTER A}"
SCORES = {WIDE_A: 1, HAMSTER: 2}


def test_keys_sort_by_utf16_unit():
    assert canonical([SCORES]) == f'[{{"{HAMSTER}":2,"{WIDE_A}":1}}]'.encode() == rfc8785.dumps([SCORES])


def test_an_entry_that_was_hashed_in_code_point_order_holds_until_it_is_changed():
    hashed = (
        f'before{{"by":"host","events":[],"input":{{"{WIDE_A}":1,"{HAMSTER}":2}},"kind":"restore","rolls":[],'
        '"rules_version":1,"step":1,"time":"t"}'
    )
    stored = hmac.digest(b"key", hashed.encode(), "sha256").hex()
    empty = {"rolls": [], "events": []}
    entry = Entry(step=1, kind="restore", by="host", input=SCORES, rules_version=1, time="t", hash=stored, **empty)
    assert link(b"key", "before", entry) != stored
    assert is_linked(b"key", "before", entry)
    entry.input = SCORES | {HAMSTER: 3}
    assert not is_linked(b"key", "before", entry)
