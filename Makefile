PYTHON ?= python3
PEER_PYTHON ?= python3.14
PORT ?= 8000
BIN := .venv/bin
# A warning from this project's modules or from a notebook cell is an error.
STRICT := PYTHONWARNINGS='error:::/(aucnotes|tools|__main__)\b/'
PYTEST := $(STRICT) $(BIN)/pytest -q -n 2
RUN_MODULE := $(STRICT) $(BIN)/python -m
BUILD := $(STRICT) $(BIN)/jupyter-book build . --warningiserror --nitpick --keep-going
INSTALL := pip install --progress-bar off --constraint .venv/constraints.txt
CHECK_VERSION := -c 'import sys; sys.version_info >= (3, 15) or sys.exit("aucnotes needs Python 3.15 or later, and $(PYTHON) is %d.%d. Name a newer one, as in: make $(MAKECMDGOALS) PYTHON=python3.15" % sys.version_info[:2])'

.PHONY: serve book lab refresh pdf test firefox links bench coverage sweep browser requirements clean

serve: book
	@echo "Read the book at http://localhost:$(PORT)/"
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

# Incremental, except in CI. tools/site/extension/cache.py has the invalidation rules.
book: .venv/installed $(if $(CI),clean)
	$(BUILD)

lab: .venv/installed-lab
	$(BIN)/jupyter-lab book --allow-root $(LAB_OPTIONS)

refresh: .venv/installed
	$(RUN_MODULE) tools.notebooks.refresh

pdf: browser book
	$(RUN_MODULE) tools.site.pdf

# Without a browser there is no PDF, and the site tests list what they skipped.
test: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST) src tests --ignore tests/site
	$(PYTEST) -n 0 --nbval book # in one process, so that kernels cannot race for ports
	if $(RUN_MODULE) tools.site.install_browser; then $(MAKE) --old-file=browser pdf; else $(MAKE) book; fi
	$(PYTEST) --dist loadgroup tests/site --ignore tests/site/test_firefox.py

# Skips, with the reason, unless Firefox and geckodriver are on the PATH.
firefox: book .venv/installed-firefox
	$(STRICT) $(BIN)/pytest -q -rs tests/site/test_firefox.py

links: .venv/installed
	$(BUILD) --builder linkcheck

bench: .venv/installed .venv-peers/installed
	$(RUN_MODULE) tools.benchmarks.timing --peer-python .venv-peers/bin/python $(ROWS)

coverage: .venv/installed
	$(RUN_MODULE) tools.benchmarks.coverage $(EXPERIMENTS)

sweep: .venv/installed
	$(RUN_MODULE) tools.benchmarks.sweep

browser: .venv/installed-test
	$(RUN_MODULE) tools.site.install_browser

# Keeps the existing pins. UPGRADE=--upgrade moves them to the latest releases.
requirements: .venv/installed-test
	echo "-e .[chapters]" | $(BIN)/uv pip compile - --group firefox --universal --quiet \
		--python-version 3.15 --no-annotate --custom-compile-command "make requirements" \
		--output-file requirements.txt $(UPGRADE)

clean:
	rm -rf _build

# An existing environment is updated. It is recreated if it is incomplete or its Python is too old.
.venv/installed: requirements.txt pyproject.toml
	@test -f $@ && $(BIN)/python $(CHECK_VERSION) 2>/dev/null || \
		{ $(PYTHON) $(CHECK_VERSION) && echo "Creating .venv" && $(PYTHON) -m venv --clear .venv; }
	@rm -f $@
	grep == requirements.txt > .venv/constraints.txt
	$(BIN)/$(INSTALL) --editable ".[chapters]" --group book
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/$(INSTALL) --group $*
	touch $@

.venv-peers/installed: .venv/installed
	$(PEER_PYTHON) -m venv --clear .venv-peers
	.venv-peers/bin/$(INSTALL) --group peers
	touch $@
