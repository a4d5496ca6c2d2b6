# shellcheck shell=bash
# What every test starts with. They run in the repository's root.
set -euo pipefail
work=$(mktemp -d)
cleanups=("rm -rf '$work'")
clean_up() { for step in "${cleanups[@]}"; do eval "$step" || true; done; }
trap clean_up EXIT

# defer COMMAND runs at the end, before those deferred earlier.
defer() { cleanups=("$1" "${cleanups[@]}"); }

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# says PATTERN COMMAND... wants the pattern in the output of a command, whatever its exit code.
says() {
  local pattern=$1 output
  shift
  output=$("$@" 2>&1) || true
  grep -Eq -- "$pattern" <<<"$output" || fail "$* did not say '$pattern', but: $output"
}

# eventually COMMAND... gives a command ten minutes to succeed.
eventually() {
  for _ in $(seq 300); do
    "$@" &>/dev/null && return
    sleep 2
  done
  fail "timed out: $*"
}

# What follows talks to the server at $site through the function `ask`, which is curl where that server is.
site=http://127.0.0.1:8080
ask() { curl -sS "$@"; }

post() {
  local -A doubler=(
    [python]='print(int(input()) * 2)'
    [javascript]='console.log(require(\"fs\").readFileSync(0, \"utf8\") * 2)'
    [c]='#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n * 2); }'
  )
  ask "$site/api/v1/runs?wait=true" -d "{\"language\": \"$1\", \"code\": \"${doubler[$1]}\",
    \"tests\": [{\"input\": \"21\", \"expected\": \"42\"}, {\"input\": \"1\", \"expected\": \"3\"}]}"
}

# serves LANGUAGE... wants the page with its script, and in each language one test passed and one failed.
serves() {
  eventually ask -f "$site/healthz"
  ask -f -o /dev/null "$site$(ask -f "$site/" | grep -o '/assets/app-[^"]*\.js' | sed -n 1p | grep . || echo /assets/none)" ||
    fail "the page has no script"
  for language; do says '"status":"WA".*"passed":1,"total":2' post "$language"; done
  echo "ok: serves the page, and judges $*"
}
