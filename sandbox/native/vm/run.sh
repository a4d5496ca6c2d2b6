#!/bin/bash
# Runs the sandbox's tests in a Debian kernel that has cgroup v2 alone, under qemu's software emulation.
# Usage: run.sh [amd64|arm64] [PATTERN], where the pattern is for -test.run.
# The guest is unpacked from Debian's packages once, and has no network.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
arch=${1:-amd64}
case $arch in
amd64) qemu=(qemu-system-x86_64) console=ttyS0 package=qemu-system-x86 ;;
arm64) qemu=(qemu-system-aarch64 -machine virt -cpu cortex-a72) console=ttyAMA0 package=qemu-system-arm ;;
*) echo "usage: $0 [amd64|arm64] [PATTERN]" >&2 && exit 2 ;;
esac
if ! command -v "${qemu[0]}" >/dev/null || ! command -v cpio >/dev/null; then
  echo "missing tools: sudo apt-get install --no-install-recommends $package cpio" >&2
  exit 2
fi
guest=${XDG_CACHE_HOME:-$HOME/.cache}/tryout/vm-$arch
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

pack() { (cd "$1" && find . | cpio --quiet -o -H newc -R 0:0); }

unpack_guest() {
  mkdir -p "$work"/{lists/partial,cache/archives/partial,root,kernel} "$guest"
  : >"$work/status"
  local apt=(-qq -o "APT::Architecture=$arch" -o "APT::Architectures=$arch" -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work/cache")
  apt-get "${apt[@]}" update
  apt-get "${apt[@]}" install -y --download-only --no-install-recommends \
    gcc libc6-dev dash coreutils findutils util-linux busybox-static
  mkdir -p "$work"/root/usr/{bin,sbin,lib,lib64}
  ln -s usr/{bin,sbin,lib,lib64} "$work/root"
  for deb in "$work"/cache/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink --exclude=./usr/share -C "$work/root"
  done
  local image
  image=$(apt-cache "${apt[@]:1}" depends "linux-image-cloud-$arch" | awk '/Depends: linux-image/ { print $2 }')
  (cd "$work/kernel" && apt-get "${apt[@]}" download "$image" && dpkg-deb -x ./*.deb .)
  pack "$work/root" >"$guest/root.cpio"
  cp "$work"/kernel/boot/vmlinuz-* "$guest/kernel"
}

[ -e "$guest/kernel" ] || unpack_guest
mkdir -m 755 "$work/tests"
install -m 755 "$here/init.sh" "$work/tests/init"
(cd "$here/../.." && CGO_ENABLED=0 GOARCH=$arch go test -c -o "$work/tests/" ./native ./confine)
cat "$guest/root.cpio" <(pack "$work/tests") >"$work/initrd"
timeout 1h "${qemu[@]}" -accel tcg -smp 2 -m 3G -nic none -display none -monitor none -serial stdio -no-reboot \
  -kernel "$guest/kernel" -initrd "$work/initrd" -append "console=$console quiet loglevel=1 panic=-1 TESTS=${2:-}" </dev/null |
  tee "$work/log" | grep --line-buffered -v -e '^=== ' -e '^ .*--- PASS'
grep -q '^all passed' "$work/log"
