#!/usr/bin/env bash
# Writes a release to dist/: dist.sh TARGET... Run by `make dist`, which builds the assets and bin/tryout first.
set -euo pipefail
umask 022
here=server/packaging
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$(bin/tryout --version)
if [[ $version != "tryout v"* ]]; then
  echo "A release takes its version from git: run this in a clone." >&2
  exit 1
fi
version=${version#tryout v}
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
# Gin's MessagePack, which nothing uses, is megabytes of code.
GOFLAGS="$(go env GOFLAGS) -tags=nomsgpack"
export SOURCE_DATE_EPOCH GOFLAGS

compile() {
  local system=$1 arch=$2 cc=$3 folder=$4
  GOOS=$system GOARCH=$arch CGO_ENABLED=1 CC=$cc \
    go build -buildvcs=true -trimpath -ldflags='-s -w -linkmode=external' -o "$folder/" ./server/cmd/tryout
}

release() {
  local system=$1 arch=$2 cc=$3
  local name=tryout-$version-$system-$arch
  local folder=$work/$name
  echo "Building $name"
  compile "$system" "$arch" "$cc" "$folder"
  git archive HEAD README.md CHANGELOG.md LICENSE docs | tar -x --no-same-permissions -C "$folder"
  GOOS=$system GOARCH=$arch "$here/licences.sh" >"$folder/THIRD-PARTY-LICENSES.txt"
  if [ "$system" = windows ]; then
    find "$folder" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    (cd "$work" && find "$name" | LC_ALL=C sort | zip -q -X -@ "out/$name.zip")
    return
  fi
  llvm-strip-19 "$folder/tryout" # zig keeps the C's debugging information
  # Beside the binary, `tryout serve` would read the service's settings as its own.
  mkdir "$folder"/{systemd,completions}
  cp "$here"/tryout.{service,toml} "$folder/systemd"
  for shell in bash zsh fish; do bin/tryout completion $shell >"$folder/completions/tryout.$shell"; done
  tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "$work/out/$name.tar.gz" "$name"
  "$here/deb.sh" "$folder" "$version" "$arch" "$work/out"
}

mkdir "$work/out"
for target; do
  # Linux binaries are static, with musl, so that they run on any distribution.
  case $target in
  linux-amd64) release linux amd64 'zig cc -target x86_64-linux-musl' ;;
  linux-arm64) release linux arm64 'zig cc -target aarch64-linux-musl' ;;
  windows-amd64) release windows amd64 x86_64-w64-mingw32-gcc ;;
  *) echo "$target is not a target" >&2 && exit 2 ;;
  esac
done
(cd "$work/out" && sha256sum tryout* >SHA256SUMS)
rm -rf dist
mv "$work/out" dist
ls -lh dist
