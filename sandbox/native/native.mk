# The native sandbox's slow tests. The rest run in `go test`.
.PHONY: native-vm native-soak

VM_ARCH ?= amd64
native-vm: ## Test the sandbox with cgroup v2, in a Debian kernel under qemu; VM_ARCH=arm64 for that one
	sandbox/native/vm/run.sh $(VM_ARCH)

native-soak: ## Check that 10,000 mixed runs leak no descriptor, process, mount, cgroup or memory
	go test ./sandbox/native -count 1 -v -timeout 30m -run TestMixedRunsLeakNothing -runs 10000
