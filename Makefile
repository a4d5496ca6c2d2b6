# `make run` and `make test` do all their own set-up. `make help` lists the rest.

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tryout
export PATH := $(PATH):$(CACHE)/tools/bin

.DEFAULT_GOAL := build
.NOTPARALLEL:
.PHONY: help build run test lint go-test bench guests setup test-setup bin/tryout

include $(wildcard frontend/*.mk sandbox/native/*.mk wasmrt/guest/*.mk wasmrt/guest/*/*.mk)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/  \1|\2/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "%-22s %s\n", $$1, $$2}'

build: bin/tryout ## Build bin/tryout, with everything embedded

run: build ## Build and serve; pass flags as ARGS="--addr :8080"
	bin/tryout serve $(ARGS)

test: test-setup build lint go-test frontend-test windows-test ## Lint, check types and run every test

bench: test-setup build ## Measure speed; compare with go-judge as ARGS="--peer http://127.0.0.1:5050"
	go run ./server/internal/bench --python $(CACHE)/tools/bin/python3.13 $(ARGS)

bin/tryout: setup guests $(FRONTEND_BUILD)
	go build -o $@ ./server/cmd/tryout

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

setup:
	@.ci/setup build

test-setup:
	@.ci/setup test
