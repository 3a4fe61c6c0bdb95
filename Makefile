PYTHON ?= python3
# Test processes, of which 0 runs the tests in turn. Many tests wait for real servers, so three keep two cores busy.
JOBS ?= 3
# The tests start Python hundreds of times, so bytecode is always kept. They fill the cores, so BLAS needs no threads.
TESTING := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1
BIN := .venv/bin
UV ?= $(BIN)/uv
# The requirements files pin every package, so pip has nothing to resolve.
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --quiet --no-deps
# Some pins have no wheel for an Intel Mac, macOS 13 or a very new Python. There pip picks versions that have one.
PINNED := $(INSTALL) --only-binary cryptography,numpy,scipy --requirement
UNPINNED := echo "Trying the versions that exist for this machine instead." && $(BIN)/python -m pip install --disable-pip-version-check --quiet --prefer-binary --editable
PIN := $(UV) pip compile --quiet --universal --python-version 3.11 --custom-compile-command "make requirements"

.PHONY: help install dev run test lint messages requirements
.NOTPARALLEL:

help: ## List these commands
	@sed -n 's/^\([a-z]*\):.*## /make \1: /p' Makefile

install: .venv/installed ## Build .venv and install PlagCheck into it

dev: .venv/installed-dev ## The same, with the tools for tests and linting

run: install ## Serve the site with its workers, until Ctrl-C
	@exec $(BIN)/plagcheck-web serve

test: dev ## Run the tests, a file to each process; ARGS goes to pytest
	$(TESTING) $(BIN)/python -m pytest --numprocesses $(JOBS) --dist loadfile --no-loadscope-reorder $(ARGS)

lint: dev ## Check style, types, layers and migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

messages: dev ## Update and compile the translations; ARGS=it starts a new language
	$(BIN)/python -m webapp.catalogues $(ARGS)

requirements: ## Pin what pyproject.toml asks for; ARGS=--upgrade also moves the existing pins
	@test -x $(UV) || $(MAKE) dev
	$(PIN) pyproject.toml --extra dev --no-annotate --output-file requirements-dev.txt $(ARGS)
	$(PIN) pyproject.toml --constraints requirements-dev.txt --no-annotate --output-file requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("PlagCheck needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing PlagCheck into .venv. The first time, this takes a minute or two."
	$(PINNED) requirements.txt --editable . || { $(UNPINNED) .; }
	@touch $@

.venv/installed-dev: requirements-dev.txt | .venv/installed
	$(PINNED) requirements-dev.txt || { $(UNPINNED) '.[dev]'; }
	@touch $@
