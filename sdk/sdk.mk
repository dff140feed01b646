# Included by the top Makefile. The generators live apart from the server's own packages.
SDK_BIN := sdk/python/.venv/bin
GENERATOR := $(SDK_BIN)/.installed
NODE_TOOLS := sdk/typescript/node_modules/.package-lock.json
# Where the checks install the SDKs as an application would, and unpack the oldest release.
APPLICATION := sdk/build/application
RELEASE := sdk/build/release
RELEASE_COMMIT := 6fd7eed

.PHONY: sdk sdk-python sdk-typescript sdk-install sdk-check

sdk: sdk-python sdk-typescript

# $(call generate_python,CHECKOUT)
generate_python = rm -rf $(1)/sdk/python/generated && PATH="$(CURDIR)/$(SDK_BIN):$$PATH" \
	$(SDK_BIN)/openapi-python-client generate --fail-on-warning --meta uv \
	--path $(1)/openapi/openapi.json --config $(1)/sdk/python/config.yaml \
	--output-path $(1)/sdk/python/generated

sdk-python: $(GENERATOR)
	$(call generate_python,.)

# Its output is committed, since npm 12 runs no script of a package that it installs.
sdk-typescript: $(NODE_TOOLS)
	cd sdk/typescript && rm -rf build && npm run --silent generate

sdk-install: install sdk-typescript
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python $(APPLICATION)
	$(BIN)/uv pip install --quiet --python $(APPLICATION)/bin/python --reinstall-package banz-client \
		--requirement sdk/python/tests/requirements.txt ./sdk/python
	cd sdk/typescript/tests && npm ci && npm run --silent build

sdk-check: sdk-install sdk-python $(RELEASE)/.built
	$(BIN)/mypy --python-executable $(APPLICATION)/bin/python --cache-dir sdk/.mypy_cache \
		--follow-imports silent sdk/python/drive.py \
		$(patsubst %,sdk/python/banz_client/%.py,connection memory langchain openai_agents)
	$(BIN)/pytest sdk/test_drivers.py
	@test -z "$$(git status --porcelain sdk/typescript/build)" || \
		{ echo "sdk/typescript/build was out of date, and is rebuilt: commit it." >&2; exit 1; }

$(RELEASE)/.built: $(GENERATOR) | $(NODE_TOOLS)
	rm -rf $(RELEASE) && mkdir -p $(RELEASE)
	git archive --output $(RELEASE)/source.tar $(RELEASE_COMMIT)
	tar -xf $(RELEASE)/source.tar -C $(RELEASE)
	$(call generate_python,$(RELEASE))
	ln -s $(CURDIR)/sdk/typescript/node_modules $(RELEASE)/sdk/typescript
	cd $(RELEASE)/sdk/typescript && npm run --silent generate
	touch $@

$(GENERATOR): sdk/python/requirements.txt | $(INSTALLED)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python sdk/python/.venv
	$(BIN)/uv pip install --quiet --python $(SDK_BIN)/python --requirement $<
	touch $@

$(NODE_TOOLS): sdk/typescript/package-lock.json
	cd sdk/typescript && npm ci
