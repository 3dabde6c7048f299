"""Each fuzzer has a quick form and a slow one. FUZZ_SEED picks other cases, and FUZZ_SCALE multiplies their number."""

import os
from random import Random

import pytest


@pytest.fixture(params=[pytest.param(1, id="quick"), pytest.param(7, id="long", marks=pytest.mark.slow)])
def scale(request):
    return request.param * int(os.environ.get("FUZZ_SCALE", "1"))


@pytest.fixture
def rng(request):
    return Random(f"{os.environ.get('FUZZ_SEED', '')}{request.node.name}")
