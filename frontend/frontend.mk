# The browser application. Included from the repository's root.

FRONTEND_MODULES := frontend/node_modules/.package-lock.json
FRONTEND_BUILD := frontend/dist/index.html
# Folders are listed too, so that removing a file rebuilds.
FRONTEND_SOURCES := $(shell find frontend/src frontend/build) frontend/tsconfig.json
FRONTEND_TYPES := frontend/src/api/generated problems/verdict server/internal/api
NPM := npm --prefix frontend --silent

.PHONY: frontend frontend-types frontend-lint frontend-test

frontend: $(FRONTEND_BUILD) ## Bundle the browser application

$(FRONTEND_MODULES): frontend/package-lock.json
	npm --prefix frontend ci --ignore-scripts --loglevel=error
	@touch $@

$(FRONTEND_BUILD): $(FRONTEND_MODULES) $(FRONTEND_SOURCES)
	$(NPM) run build

frontend-types: ## Regenerate the TypeScript wire types from Go
	go run ./frontend/typegen $(FRONTEND_TYPES)

frontend-lint: $(FRONTEND_MODULES)
	go run ./frontend/typegen -check $(FRONTEND_TYPES)
	$(NPM) run lint
	$(NPM) run typecheck

frontend-test: $(FRONTEND_MODULES) bin/tryout
	$(NPM) test
	$(NPM) run e2e
