# Included from the repository's root.
.PHONY: soak

soak: test-setup build ## Keep a server busy for half an hour, watching verdicts and leaks; shorten as ARGS="-for 1m"
	go test -C server/internal/bench -tags soak -timeout 0 -run Soak -args $(ARGS)
