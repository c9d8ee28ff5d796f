PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test check bench

run: $(READY)
	$(BIN)/python main.py $(SOURCE)

test: $(READY)
	$(BIN)/python -m pytest

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	@$(BIN)/python -m tests.benchmarks $(ONLY)

$(READY): pyproject.toml constraints.txt
	@PYTHON=$(PYTHON) sh scripts/system-libraries.sh
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[dev]"
	@$(BIN)/python -m compileall -q explorer
	@touch $@
