# Included by the top Makefile. The generators live apart from the server's own packages.
SDK_BIN := sdk/python/.venv/bin

.PHONY: sdk sdk-python sdk-typescript sdk-check

sdk: sdk-python sdk-typescript

sdk-python: $(SDK_BIN)/.installed
	rm -rf sdk/python/generated
	PATH="$(CURDIR)/$(SDK_BIN):$$PATH" $(SDK_BIN)/openapi-python-client generate --fail-on-warning \
		--path openapi/openapi.json --config sdk/python/config.yaml --meta uv \
		--output-path sdk/python/generated

sdk-typescript: sdk/typescript/node_modules/.package-lock.json
	cd sdk/typescript && rm -rf build && npm run --silent generate

sdk-check: install sdk
	$(BIN)/uv pip install --quiet --python $(SDK_BIN)/python --no-deps --reinstall sdk/python/generated
	$(BIN)/mypy --python-executable $(SDK_BIN)/python --cache-dir sdk/.mypy_cache sdk/python/drive.py
	$(BIN)/pytest sdk/test_drivers.py

$(SDK_BIN)/.installed: sdk/python/requirements.txt | $(INSTALLED)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python sdk/python/.venv
	$(BIN)/uv pip install --quiet --python $(SDK_BIN)/python --requirement $<
	touch $@

sdk/typescript/node_modules/.package-lock.json: sdk/typescript/package-lock.json
	cd sdk/typescript && npm ci
