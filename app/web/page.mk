# Checking the memory page needs Node 20 or later. Running it and testing it do not.
PAGE := app/web
PAGE_TOOLS := $(PAGE)/node_modules/.package-lock.json

.PHONY: page-check page-format page-vendor

$(PAGE_TOOLS): $(PAGE)/package-lock.json
	@command -v npm >/dev/null || { echo "Checking the memory page needs Node and npm." >&2; exit 1; }
	cd $(PAGE) && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

page-check page-format page-vendor: page-%: $(PAGE_TOOLS)
	cd $(PAGE) && npm run --silent $*
