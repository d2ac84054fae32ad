BIN := .venv/bin
INSTALLED := .venv/.installed
NEURAL := .venv/.neural
# The first of these that is 3.11 or later makes .venv. To choose: make test PYTHON=/path/to/python
PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14 python3.15 python

ISOGLOSS := $(BIN)/isogloss
WORKSPACE := -w demo/ws

LLM := HuggingFaceTB/SmolLM2-135M-Instruct
LLM_PORT ?= 8089
# The release that the tests ran on. pip keeps a CPU build of it, where it has or finds one.
TORCH ?= torch==2.13.0

.PHONY: test quick demo lint check-install model neural llm-server

test: model
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

quick: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow"

demo: model
	rm -rf demo
	mkdir demo
	@printf '\n== Mixed messages, with no set-up\n'
	$(ISOGLOSS) normalise examples/tickets.csv --column message --language de
	$(ISOGLOSS) detect examples/tickets.csv --column message --language de --summary
	@printf '\n== A dictionary from two unrelated texts, as for a dialect that is not built in\n'
	$(ISOGLOSS) mine examples/de.txt examples/bar.txt $(WORKSPACE) --language de --dialect mydialect
	$(ISOGLOSS) judge $(WORKSPACE)
	$(ISOGLOSS) lookup Zeitung $(WORKSPACE)
	$(ISOGLOSS) export $(WORKSPACE) -o demo/dictionary.csv
	@printf '\n== Questions for a speaker of that dialect\n'
	$(ISOGLOSS) teach $(WORKSPACE) --limit 50 -o demo/questions.tsv
	@head -n 6 demo/questions.tsv
	@printf '\n== What an assistant loses on Swiss German\n'
	$(ISOGLOSS) nlu train examples/assistant.yml -o demo/assistant.model --language de
	@if $(BIN)/python -c 'import sys, isogloss.languages.models as m; sys.exit(not m.find_model("de"))'; then \
	    set -x; $(ISOGLOSS) stress examples/assistant_test.conll --model demo/assistant.model --language de --spelling gsw -o demo/report; \
	else \
	    echo "No stress test: it needs spaCy's German model. Get it with: isogloss models install de"; \
	fi

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# To choose the source or the Python: make check-install CHECK="--source git --python python3.14"
check-install: | $(BIN)/python
	$(BIN)/python tools/check_install.py $(CHECK)

model: $(INSTALLED)
	@$(ISOGLOSS) models install de || echo "Going on without spaCy's German model." >&2
	@$(ISOGLOSS) models install en || echo "Going on without spaCy's English model." >&2

neural: $(NEURAL)

llm-server: $(NEURAL)
	@echo "In another shell: export OPENAI_BASE_URL=http://127.0.0.1:$(LLM_PORT)/v1, then --llm $(LLM)"
	$(BIN)/transformers serve $(LLM) --host 127.0.0.1 --port $(LLM_PORT) --device cpu --dtype float32

$(NEURAL): $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check "$(TORCH)"
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[neural,llm-server]"
	@touch $@

$(INSTALLED): pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@

$(BIN)/python:
	@for python in $(PYTHON); do \
	    if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	        echo "$$python -m venv .venv"; \
	        exec "$$python" -m venv .venv; \
	    fi; \
	done; \
	echo "No Python 3.11 or later among: $(PYTHON). Name one with PYTHON=/path/to/python." >&2; \
	exit 1
