PYTHON ?= python3
PORT ?= 8000
HOST = 127.0.0.1
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -r
PYTEST = $(BIN)/pytest -n auto --dist worksteal

# The checks load the settings, and must not touch the data of a site on this machine.
SCRATCH = MAHJONG_DATA_DIR=build/data DATABASE_URL=

.PHONY: run setup test test-postgresql lint bench trials

run: .venv/installed
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

setup: .venv/installed
	$(BIN)/python manage.py setup

ifdef TEST_DATABASE_URL
test: lint test-postgresql
	TEST_DATABASE_URL= $(PYTEST) -m "both_databases or not postgresql"
else
test: lint
	$(PYTEST)
endif

test-postgresql: .venv/installed-dev
	$(PYTEST) -m postgresql

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry . --config .ci/deptry.toml
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(NAMES)

trials: .venv/installed-dev
	$(BIN)/python -m trials $(NAMES)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Name it with PYTHON=...")'
	$(PYTHON) -m venv .venv

# No marker tells of every system that lacks a wheel of ONNX Runtime, such as Alpine.
.venv/installed: requirements.txt | $(BIN)/python
	@grep -v '^onnxruntime' requirements.txt > .venv/required.txt
	$(INSTALL) .venv/required.txt
	$(INSTALL) requirements.txt || echo "ONNX Runtime was not installed, so the site will not read photographs."
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(INSTALL) requirements-dev.txt
	@touch $@
