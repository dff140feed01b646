PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PIP_INSTALL ?= $(BIN)/pip install
SLOW_TIERS := browser or processes or outages or fuzzing
DATA ?= benchmarks/data
TALK ?= benchmarks/data

.PHONY: bench install serve test test-all lint check format openapi lock soak

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "banz needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP_INSTALL) --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

serve: install
	@exec $(BIN)/banz serve

test: install
	$(BIN)/pytest -n auto --dist worksteal -m "not ($(SLOW_TIERS))"

test-all: install
	$(BIN)/pytest -n auto --dist worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The parts are independent and wait a good deal, so `make --jobs 3 check` is much quicker.
check: test-all short-soak-servers lint page-check sdk-check short-soak-embedded

short-soak-%: install
	$(BIN)/python -m benchmarks.soak --rounds 1 --stores $*

# `make soak ROUNDS=1` is the short form.
soak: install
	$(BIN)/python -m benchmarks.soak $(if $(ROUNDS),--rounds $(ROUNDS))

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

openapi: install
	$(BIN)/python -m app.openapi > openapi/openapi.json

bench: install
	$(BIN)/python -m benchmarks.quality $(DATA) --mode fast --mode thorough
	$(BIN)/python -m benchmarks.quality $(DATA) --mode fast --model none
	$(BIN)/python -m benchmarks.quality $(DATA) --mode fast \
		--model sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
	$(BIN)/python -m benchmarks.parts $(DATA)
	$(BIN)/python -m benchmarks.loop $(TALK)
	$(if $(wildcard $(TALK)/learning),$(BIN)/python -m benchmarks.learning $(TALK)/learning)
	$(BIN)/python -m benchmarks.judging
	BANZ_EMBEDDING_MODEL=none $(BIN)/python -m benchmarks.judging
	$(BIN)/python -m benchmarks.storage
	$(BIN)/python -m benchmarks.speed $(DATA) --talk $(TALK)

lock:
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

include sdk/sdk.mk
include app/web/page.mk
