#!/usr/bin/env bash
# Tries the ways to install that are named, or else all: run.sh [archive deb ...]. Run by `make test-dist`.
set -euo pipefail
here=$(dirname "$0")
[ $# -gt 0 ] || set -- archive foreign deb source container go-install
failed=()
for name; do
  echo "=== $name"
  bash "$here/$name.sh" || failed+=("$name")
done
if [ ${#failed[@]} -gt 0 ]; then
  echo "FAILED: ${failed[*]}" >&2
  exit 1
fi
echo "Passed: $*"
