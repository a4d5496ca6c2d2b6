# The native sandbox's slow tests. The rest run in `go test`.
.PHONY: native-vm native-soak

# cgroup v2 in a Debian kernel under qemu. VM_ARCH=arm64 tests the other architecture.
VM_ARCH ?= amd64
native-vm:
	sandbox/native/vm/run.sh $(VM_ARCH)

# 10,000 mixed runs, with no growth in descriptors, processes, mounts, cgroups or memory.
native-soak:
	go test ./sandbox/native -count 1 -v -timeout 30m -run TestMixedRunsLeakNothing -runs 10000
