BIN := .venv/bin
UV := sh scripts/uv.sh
# Wheels only: a library without one for this computer is an error at once, not a long build.
INSTALL := $(UV) pip install --python $(BIN)/python --only-binary :all: --constraint constraints.txt

.PHONY: run test check bench constraints

run: .venv/compiled
	$(BIN)/python main.py $(SOURCE)

# The loops are compiled first: numba's cache is not safe against two processes that write it.
test: .venv/tools-ready .venv/compiled
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

check: .venv/tools-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools-ready
	@$(BIN)/python -m tests.benchmarks $(ONLY)

constraints:
	echo "# The versions that the tests ran against. make constraints takes the latest." >constraints.txt
	$(UV) pip compile pyproject.toml --extra dev --universal --only-binary :all: \
		--no-header --no-annotate >>constraints.txt

.venv/created: .python-version
	@sh scripts/system-libraries.sh
	$(UV) venv --clear .venv
	@touch $@

.venv/app-ready: .venv/created pyproject.toml constraints.txt
	$(INSTALL) --compile-bytecode --editable .
	@$(BIN)/python -m compileall -q explorer
	@touch $@

# From scratch: numba does not notice when a loop that another one calls has changed.
.venv/compiled: .venv/app-ready $(shell grep -rl --include='*.py' explorer.compiled explorer)
	@echo "Compiling the inner loops, so that nothing waits for them later."
	@find explorer -name '*.nb[ci]' -delete
	-@$(BIN)/python -m explorer.api.rehearsal --parallel
	@touch $@

.venv/tools-ready: .venv/app-ready
	$(INSTALL) --editable ".[dev]"
	@touch $@
