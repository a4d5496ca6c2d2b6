.PHONY: test-cpython
test-cpython: ## run CPython's own regression tests in the Python guest (several minutes)
	go run ./wasmrt/guest/build python
	go test -tags regression -run TestCPython -timeout 30m -v ./wasmrt/guest/python
