# Needs only Python 3.11+ and make. With a C compiler, the hot modules are compiled too.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
TYPES := $(wildcard converters/tdfkit/*/*.pxd converters/tdfkit/*/*/*.pxd)

.PHONY: run test check bench openapi clean

run: .venv/compiled
	$(BIN)/tdfkit serve --port $(PORT)

test: .venv/tools .venv/compiled
	$(BIN)/python -m pytest -n auto --dist loadfile

check: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools .venv/compiled
	$(BIN)/python -m benchmarks $(ONLY)

openapi: .venv/compiled
	$(BIN)/python -m tdfkit_api.openapi

clean:
	rm -rf .venv build
	find converters -name '*.so' -delete

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@ .venv/compiled

.venv/tools: .venv/installed
	$(BIN)/python -c "import tomllib; print(*sum(tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies'].values(), []), sep='\n')" > .venv/tools.txt
	$(BIN)/pip install --quiet --requirement .venv/tools.txt
	touch $@

# A compiled module hides later edits to its source.
.venv/compiled: $(TYPES) $(TYPES:.pxd=.py) | .venv/installed
	@if [ -n "$$(find $^ -newer $@)" ]; then $(MAKE) .venv/tools && $(BIN)/python setup.py --quiet build_ext --inplace; fi
	touch $@
