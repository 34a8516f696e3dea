# Needs Python 3.11 or later. To choose one: make lab PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab update progress edit book site serve slides pdf lint bench \
	test test-browser test-install test-pdf test-solutions

# A reader works in my-book, which git ignores.
lab: .venv/.has-book
	$(BIN)/python -m tools.adopt my-book
	$(BIN)/probmath open my-book

update progress: .venv/.has-book
	$(BIN)/probmath $@ my-book

# An author works in notebooks.
# --allow-root is for containers; the server still takes only local connections, with a token.
edit: .venv/.has-book
	$(BIN)/python -m jupyterlab --allow-root notebooks

# loadscope keeps a notebook's cells in one process. Unsorted, the long tests/book starts early.
test: .venv/.has-dev
	$(BIN)/python -m pytest --nbval --nbval-current-env \
		-n auto --maxprocesses 8 --dist loadscope --no-loadscope-reorder

# Needs chromium and npm on PATH.
test-browser: .venv/.has-dev
	$(BIN)/python -m pytest -m browser tests

# Installs the wheel, and then the last commit, in a new environment.
test-install: .venv/.has-dev
	$(BIN)/python -m pytest -m install tests

# Proves the worked solution of every variant of every exercise.
test-solutions: .venv/.has-dev
	$(BIN)/python -m pytest -m slow -n auto --maxprocesses 8 tests/course

book: .venv/.has-dev
	$(BIN)/python -m tools.book

# These two need Node.js and npm.
site: .venv/.has-site
	$(BIN)/python -m tools.site

# Needs npm too. For a chapter that you have edited: make slides FROM=my-book/03-flinch.ipynb
slides: .venv/.has-site
	$(BIN)/python -m tools.slides $(FROM)

PORT ?= 8000
serve: .venv/.has-site
	$(BIN)/python -m tools.site --serve --port $(PORT)

pdf: .venv/.has-pdf
	$(BIN)/python -m tools.pdf

# Typesets the whole book, and a sheet and a key of every exercise.
test-pdf: .venv/.has-dev
	$(BIN)/python -m pytest -m pdf -n auto --maxprocesses 3 --dist loadfile tests/paper

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-bench
	@status=0; for script in $(filter-out %/timing.py %/soundness.py,$(sort $(wildcard benchmarks/*.py))); do \
		echo; echo "$$script"; $(BIN)/python "$$script" || status=1; \
	done; exit $$status

.venv/.has-dev: EXTRA := [dev]
.venv/.has-pdf: EXTRA := [pdf]
.venv/.has-site: EXTRA := [site]
.venv/.has-bench: EXTRA := [bench]

# An interrupted set-up leaves .unfinished behind, and the next one starts again from nothing.
.venv/.has-%: pyproject.toml constraints.txt
	@if [ -e .venv/.unfinished ]; then rm -rf .venv; fi
	@mkdir -p .venv && touch .venv/.unfinished
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt -e ".$(EXTRA)"
	@rm .venv/.unfinished && touch $@
