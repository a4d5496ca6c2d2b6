#!/usr/bin/env bash
# Runs the test programs of `make windows-build` under Wine: run.sh FOLDER PACKAGE...
set -euo pipefail

programs=$(realpath "$1")
shift
export WINEPREFIX="${XDG_CACHE_HOME:-$HOME/.cache}/tryout/wine" WINEDEBUG=-all
# Without these, Wine offers to download .NET and a browser, adds menu entries, and debugs a crash in a window.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
unset DISPLAY WAYLAND_DISPLAY
# Wine takes the encoding of file names from the locale.
export LC_ALL=C.UTF-8

mkdir -p "$WINEPREFIX"
exec 9>"$WINEPREFIX.lock"
flock 9
# This stops only the server of this prefix.
trap 'wineserver --kill || true; wineserver --wait' EXIT
wineserver --persistent 9>&-

source="$(dirname "$0")/bcryptprimitives.c"
library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
# Wine's services start here, so that they do not hold on to a test's output.
wine wineboot >/dev/null 2>&1 9>&-
if [ ! -e "$library" ] || [ "$source" -nt "$library" ]; then
  wine winecfg -v win10 >/dev/null 2>&1
  x86_64-w64-mingw32-gcc -O2 -Wall -Werror -shared -Wl,--image-base,0x1f0000000,--disable-dynamicbase -o "$library" "$source"
fi

failed=0
for package; do
  echo "$package"
  # shellcheck disable=SC2086 # the flags are separate words
  (cd "$package" && wine "$programs/$(basename "$package").test.exe" -test.run ^Test -test.timeout 10m ${TESTFLAGS:-} </dev/null 2>&1 9>&- | cat) || failed=1
done
exit $failed
