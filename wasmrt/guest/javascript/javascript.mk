.PHONY: javascript-lint
javascript-lint: $(FRONTEND_MODULES) ## check the types of the JavaScript guest's glue
	frontend/node_modules/.bin/tsc -p wasmrt/guest/javascript
