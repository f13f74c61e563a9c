# Every target sets up what it needs in .venv. `make help` lists them.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Many tests start the table afresh, and would each compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-browsers soak lint lint-page pictures references words help clean

run: $(VENV)/.run $(if $(findstring --phones,$(ARGS)),$(VENV)/.phones) ## play in the simulator
	$(BIN)/hilo sim $(ARGS)

test: $(VENV)/.test ## run the tests, with only one game in a browser
	$(BIN)/pytest -q -n auto --dist worksteal -m "smoke or not (browser or full_grid)" $(ARGS)

test-browsers: $(VENV)/.test ## run every test of the phones' page, in Chromium and WebKit
	HILO_BROWSERS=1 $(BIN)/pytest -q -n auto --dist worksteal -m browser $(ARGS)

soak: $(VENV)/.test ## run the long tests at their full counts
	HILO_SOAK=1 $(BIN)/pytest -q -n auto --dist worksteal -m "soak and not browser" $(ARGS)

lint: $(VENV)/.test $(VENV)/.lint ## check style, types and import direction
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: ## check the types and style of the phones' page; needs Node.js
	npx --yes --package typescript@5.9.3 tsc --project .
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings $(ARGS)

pictures: $(VENV)/.test ## redraw the screens in the README and the manual; needs Chromium
	$(BIN)/python -m docs.stills
	$(BIN)/python -m docs.animate
	$(BIN)/python -m docs.overview

references: $(VENV)/.test ## redraw the pictures that the tests compare screens with
	HILO_NEW_PICTURES=1 $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

words: $(VENV)/.test ## update and compile the translations; ARGS=it starts a new language
	$(BIN)/python -m translations $(ARGS)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "  %-14s %s\n", $$1, $$2}'

clean: ## remove all that make has made
	rm -rf $(VENV) build dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hi-Lo Table needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

# .venv/.test installs the extra named test, and so on.
$(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[$*]'
	@touch $@

-include firmware/*/targets.mk hardware/targets.mk benchmarks/targets.mk
