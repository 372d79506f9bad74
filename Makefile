PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint train test-training

demo: .venv/installed
	$(BIN)/wsdapps translate corpora/poem.ro

test: .venv/installed-for-tests
	$(BIN)/pytest --ignore tests/test_training.py

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# See docs/training.md.
STEPS ?= all

train: .venv/installed-for-training
	$(BIN)/python -m training $(STEPS)

test-training: .venv/installed-for-training
	$(BIN)/pytest tests/test_training.py

# Installing compiles the lexicons, so it is done again when their sources change.
SOURCES = pyproject.toml $(wildcard lexicons/romanian-*.tsv* wsdapps/lexicon/*.py wsdapps/lexicon/compilers/*.py)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,lint]'
	touch $@ .venv/installed

# Only RoWordNet's data is read, which needs none of its dependencies.
.venv/installed-for-training: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,train]'
	$(BIN)/pip install --quiet --no-deps rowordnet==1.1.0
	touch $@ .venv/installed
