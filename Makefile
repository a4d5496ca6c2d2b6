# `make run` and `make test` do all their own set-up. `make help` lists the rest.

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tryout
export PATH := $(PATH):$(CACHE)/tools/bin:$(CACHE)/dist-tools/bin:$(CACHE)/proxies/bin
# Go takes the version from git, and fails where git refuses to answer.
STAMP := -buildvcs=$(shell git rev-parse HEAD >/dev/null 2>&1 && echo auto || echo false)
SETUP ?= build

.DEFAULT_GOAL := build
.NOTPARALLEL:
.PHONY: help build run test lint go-test race fuzz bench guests setup test-setup bin/tryout

include $(wildcard frontend/*.mk sandbox/native/*.mk server/*/*.mk wasmrt/guest/*.mk wasmrt/guest/*/*.mk)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/  \1|\2/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "%-22s %s\n", $$1, $$2}'

build: bin/tryout ## Build bin/tryout, with everything embedded

run: build ## Build and serve; pass flags as ARGS="--addr :8080"
	bin/tryout serve $(ARGS)

test: test-setup build lint go-test frontend-test windows-test ## Lint, check types and run every test

bench: test-setup build ## Measure speed; compare with go-judge as ARGS="--peer http://127.0.0.1:5050"
	go run ./server/internal/bench --python $(CACHE)/tools/bin/python3.13 $(ARGS)

# Without cgo, the binary would build and have no SQLite.
bin/tryout: setup guests $(FRONTEND_BUILD)
	CGO_ENABLED=1 go build $(STAMP) -o $@ ./server/cmd/tryout

guests: setup
	@go run ./wasmrt/guest/build

lint: test-setup frontend-lint javascript-lint ## Lint and check types
	golangci-lint run
	go vet ./...
	GOOS=windows CGO_ENABLED=0 go vet ./...
	ruff check
	ruff format --check
	git ls-files '*.py' | grep -v -e /testdata/ -e ^problems/library/ | xargs -n1 mypy --cache-dir $(CACHE)/mypy

go-test: guests $(FRONTEND_BUILD)
	go test ./...

# A helper process would otherwise linger for a second at its exit.
race: test-setup build ## Run the Go tests under the race detector
	GORACE=atexit_sleep_ms=0 go test -race -timeout 1h ./...

FUZZTIME ?= 30s
FUZZ ?= .
FUZZDIRS ?= $(sort $(dir $(shell git grep -l --untracked '^func Fuzz' -- '*_test.go')))
FUZZ_CACHE := $(CACHE)/fuzz

# Each package is built once for all its targets, and only our own code guides the search.
# An input that fails is left in the package's testdata/fuzz, and the other targets still run.
fuzz: guests $(FRONTEND_BUILD) ## Run each fuzz target for FUZZTIME; choose with FUZZ=regexp or FUZZDIRS="problems/check"
	@failed=; for dir in $(FUZZDIRS:/=); do \
		program="$(FUZZ_CACHE)/$$dir/test"; \
		go test -c -vet=off -gcflags="$$(go list -m)/...=-d=libfuzzer" -o "$$program" ./$$dir || exit; \
		for target in $$(cd $$dir && "$$program" -test.list '^Fuzz' | grep -E '$(FUZZ)'); do \
			echo "== $$dir $$target"; \
			(cd $$dir && "$$program" -test.run '^$$' -test.fuzz "^$$target\$$" -test.fuzztime $(FUZZTIME) \
				-test.fuzzcachedir "$(FUZZ_CACHE)/$$dir" $(ARGS)) || failed="$$failed $$dir:$$target"; \
		done; \
	done; \
	[ -z "$$failed" ] || { echo "Failed:$$failed"; exit 1; }

setup:
	@.ci/setup $(SETUP)

test-setup:
	@.ci/setup test
