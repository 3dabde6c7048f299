# Needs only make and Python 3.11 or later. All else is fetched into .venv and .tools.

PYTHON ?= python3
UV := .tools/uv/bin/uv
BIN := .venv/bin
# --inexact keeps what a larger group has installed, so that the targets do not undo each other.
SYNC := UV_PROJECT_ENVIRONMENT=.venv $(UV) sync --frozen --inexact --python .tools/uv/bin/python

.PHONY: help run test test-slow test-all lint format spec bench redis

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' Makefile

run: .venv/.run redis ## Serve on http://127.0.0.1:8000
	@exec $(BIN)/referee serve

test: .venv/.dev redis ## Run the quick tests
	$(BIN)/pytest -n auto --dist worksteal

test-slow: .venv/.slow redis ## Run the slow tests, which need the programs that .ci/run installs
	$(BIN)/pytest -n auto --dist worksteal -m slow

test-all: test test-slow ## Run the quick tests, then the slow ones

lint: .venv/.dev ## Check style, types and layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev ## Sort imports and format the code
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

spec: .venv/.run ## Write openapi.yaml, the case schema, the reference tables and referee.lua anew
	$(BIN)/referee spec > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml
	$(BIN)/referee spec --cases > docs/case-file.schema.json
	$(BIN)/python -m scripts.reference
	cat $(addprefix service/tabletop_referee/mod/,text.lua calls.lua client.lua sessions.lua) > examples/tabletop_simulator/referee.lua

bench: .venv/.dev redis ## Measure speed and memory, with wrk and Node.js. Takes PARTS="..." and BESIDE=commit
	$(BIN)/python -m benchmarks $(PARTS) $(if $(BESIDE),--beside $(BESIDE))

redis:
	@sh scripts/fetch-redis.sh .tools/redis

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.8,<1'

.venv/.run: pyproject.toml uv.lock | $(UV)
	$(SYNC) --no-default-groups
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(UV)
	$(SYNC)
	@touch .venv/.run $@

.venv/.slow: pyproject.toml uv.lock | $(UV)
	$(SYNC) --group slow
	@touch .venv/.run .venv/.dev $@
