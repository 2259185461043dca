PYTHON ?= python3
BIN := .venv/bin

.PHONY: play run test soak fuzz bench lint docs pins

play: .venv/ready-to-play  ## The practice table, in a browser
	$(BIN)/voidpost play

run: .venv/ready-to-run  ## The real bot; needs DISCORD_TOKEN
	$(BIN)/voidpost run

test: .venv/ready
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal

soak: .venv/ready  ## Kill the real process 200 times in the middle of play
	SOAK_KILLS=200 $(BIN)/pytest -q -rP --show-capture=stdout tests/process/test_soak.py

fuzz: .venv/ready  ## The fuzzers and the properties of random play, at length; FUZZ_SEED=100 plays other battles
	FUZZ_EXAMPLES=2500 $(BIN)/pytest -q -n auto tests/fuzz tests/rules/test_properties.py tests/bot/presentation/map/test_crowds.py \
		tests/bot/interactions/slash/test_autocomplete.py

bench: .venv/ready  ## Every figure beside its target; PARTS="replies crowd" runs only those
	$(BIN)/python -m benchmarks $(PARTS)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/ready  ## Write the generated pages again
	$(BIN)/python -m scripts.command_reference
	$(BIN)/python -m scripts.swn_rules_page
	$(BIN)/python -m scripts.intrepid_rules_page

pins:  ## Move every pinned version to the newest that pyproject.toml allows
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install -q -e '.[play,dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/ready-to-run: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/ready-to-play: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e '.[play]'
	touch $@ .venv/ready-to-run

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e '.[play,dev]'
	touch $@ .venv/ready-to-play .venv/ready-to-run
