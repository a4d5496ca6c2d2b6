#!/usr/bin/env bash
# Prints the licences of all that is in the binary for $GOOS and $GOARCH. A component without one is an error.
set -euo pipefail
shopt -s nullglob nocaseglob
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

section() {
  local title=$1
  shift
  if [ $# = 0 ]; then
    echo "$title has no licence file" >&2
    exit 1
  fi
  printf '\n%s\n%s\n\n' "$title" "${title//?/=}"
  cat "$@"
}

# go-licenses refuses a module whose licence it does not know, and copies the source of one whose licence asks for that.
go_modules() {
  local own
  own=$(go list -m)
  GOROOT=$(go env GOROOT) CGO_ENABLED=1 go-licenses save ./server/cmd/tryout --ignore "$own" --save_path "$work/go" 2>"$work/log" ||
    { cat "$work/log" >&2 && exit 1; }
  section "Go" "$(go env GOROOT)/LICENSE"
  (cd "$work/go" && find . -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' ! -name '*.go' -printf '%P\n') | LC_ALL=C sort |
    while read -r file; do section "$file (Go module; source at https://pkg.go.dev/${file%/*})" "$work/go/$file"; done
}

# The bundler and its platform's binary are tools, and no part of a bundle.
npm_packages() {
  local manifest=$1 copy=$work/npm/$1
  mkdir -p "$copy"
  cp "$manifest"/package{,-lock}.json "$copy"
  npm --prefix "$copy" ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error >/dev/null
  npm --prefix "$copy" ls --omit=dev --all --parseable --long | tail -n +2 | grep -v -e /esbuild: -e /@esbuild/ | LC_ALL=C sort |
    while IFS=: read -r folder package _; do section "$package (npm, in $2)" "$folder"/licen[cs]e*; done
}

guests() {
  env -u GOOS -u GOARCH -u GOFLAGS go run ./wasmrt/guest/build -licences "$work/guests"
  for file in "$work"/guests/*; do section "${file##*/} (in the interpreters)" "$file"; done
}

c_library() {
  local libc
  libc=$(zig env | sed -n 's/.*lib_dir = "\(.*\)".*/\1/p')/libc
  if [ "$GOOS" = windows ]; then section "MinGW-w64" "$libc/mingw/COPYING"; else section "musl" "$libc/musl/COPYRIGHT"; fi
}

echo "Tryout contains the software below, and SQLite, which is in the public domain."
echo "Its CPython and QuickJS are changed to run as WebAssembly: wasmrt/guest in Tryout's source lists each edit."
go_modules
c_library
npm_packages frontend "the web application"
npm_packages wasmrt/guest/javascript "the JavaScript interpreter"
guests
