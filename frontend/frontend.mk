# The browser application. Included from the repository's root; e2e tests drive bin/tryout.

FRONTEND_MODULES := frontend/node_modules/.package-lock.json
FRONTEND_BUILD := frontend/dist/index.html
# Folders are listed too, so that removing a file rebuilds.
FRONTEND_SOURCES := $(shell find frontend/src frontend/build) frontend/tsconfig.json
NPM := npm --prefix frontend --silent

.PHONY: frontend frontend-lint frontend-test

frontend: $(FRONTEND_BUILD)

$(FRONTEND_MODULES): frontend/package-lock.json
	npm --prefix frontend ci --ignore-scripts --loglevel=error
	@touch $@

$(FRONTEND_BUILD): $(FRONTEND_MODULES) $(FRONTEND_SOURCES)
	$(NPM) run build

frontend-lint: $(FRONTEND_MODULES)
	$(NPM) run lint

frontend-test: $(FRONTEND_MODULES)
