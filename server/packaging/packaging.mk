# Installing, and what a release is made of. Included from the repository's root.
.PHONY: install uninstall dist test-dist macos-check dist-setup

PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
INSTALLED := $(DESTDIR)$(PREFIX)
COMPLETION_bash := $(INSTALLED)/share/bash-completion/completions/tryout
COMPLETION_zsh := $(INSTALLED)/share/zsh/site-functions/_tryout
COMPLETION_fish := $(INSTALLED)/share/fish/vendor_completions.d/tryout.fish
SHELLS := bash zsh fish
TARGETS := linux-amd64 linux-arm64 windows-amd64

install: build ## Install into ~/.local, or /usr/local for root, or PREFIX=DIR
	mkdir -p "$(INSTALLED)/bin"
	install -m 755 bin/tryout "$(INSTALLED)/bin/tryout"
	@set -e; $(foreach s,$(SHELLS),mkdir -p "$$(dirname "$(COMPLETION_$s)")"; bin/tryout completion $s >"$(COMPLETION_$s)";)
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo "Add $(PREFIX)/bin to PATH." ;; esac

uninstall: ## Remove what install wrote; no data is touched
	rm -f "$(INSTALLED)/bin/tryout" $(foreach s,$(SHELLS),"$(COMPLETION_$s)")

dist: dist-setup build ## Write the archives, the Debian packages and their checksums to dist/
	server/packaging/dist.sh $(TARGETS)

test-dist: dist macos-check ## Try every way to install (as root; slow); choose as ONLY="archive deb"
	@.ci/setup test-dist
	server/packaging/test/run.sh $(ONLY)

# Linking with cgo, and the C of Prometheus's client, need Apple's SDK. So the store is compiled with cgo and the rest without.
macos-check: dist-setup ## Compile every package for macOS, SQLite's C included
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go list -tags nomsgpack -export ./server/cmd/tryout
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=1 CGO_CFLAGS=-O0 CC="zig cc -target aarch64-macos" go list -export ./server/internal/store

dist-setup:
	@.ci/setup dist
