# Tryout for Windows, cross-compiled with mingw-w64, and its tests.
.PHONY: windows windows-build windows-test

MINGW := x86_64-w64-mingw32-gcc
WINDOWS_GO := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$(MINGW) go
WINDOWS_DIR := bin/windows
WINDOWS_TESTED ?= sandbox/confine sandbox/native sandbox/native/internal/toolchain sandbox/native/internal/workdir \
	wasmrt/internal/snapshot wasmrt/internal/machine wasmrt server/internal/windowstest

windows: guests frontend ## Build bin/windows/tryout.exe
	$(WINDOWS_GO) build -o $(WINDOWS_DIR)/ ./server/cmd/tryout

# The tests look for the programs that they start beside themselves.
windows-build: windows $(WINDOWS_DIR)/scenarios.exe $(WINDOWS_DIR)/behaviours.exe
	$(WINDOWS_GO) test -c -vet=off -o $(WINDOWS_DIR)/ $(addprefix ./,$(WINDOWS_TESTED))
	@echo $(WINDOWS_TESTED) >$(WINDOWS_DIR)/packages.txt

windows-test: windows-build ## Run the Windows tests under Wine; TESTFLAGS=-test.v shows what is skipped, and why
	sandbox/native/wine/run.sh $(WINDOWS_DIR) $(WINDOWS_TESTED)

$(WINDOWS_DIR)/scenarios.exe: sandbox/conformance/testdata/scenarios.c sandbox/native/testdata/posix/arpa/inet.h
	@mkdir -p $(@D)
	$(MINGW) -O1 -I sandbox/native/testdata/posix -o $@ $< -lws2_32

$(WINDOWS_DIR)/behaviours.exe: sandbox/native/testdata/behaviours.c
	@mkdir -p $(@D)
	$(MINGW) -O1 -o $@ $<
