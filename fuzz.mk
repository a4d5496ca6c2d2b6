# Fuzzing. `make test` runs each target's seeds; this looks for new inputs.
.PHONY: fuzz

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
