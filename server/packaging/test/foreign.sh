# shellcheck shell=bash
# The arm64 archive under qemu, which cannot confine and so runs no program, and the Windows archive under Wine.
source server/packaging/test/common.sh
version=$(bin/tryout --version)
tar -xzf dist/tryout-*-linux-arm64.tar.gz --strip-components=1 -C "$work"
unzip -q -j dist/tryout-*-windows-amd64.zip '*/tryout.exe' -d "$work"
cp -R problems/library/two-sum "$work"
wine=$PWD/sandbox/native/wine/run.sh
cd "$work"

[ "$(qemu-aarch64-static tryout --version)" = "$version" ] || fail "arm64 has another version"
# This opens a database, and so runs SQLite.
XDG_CACHE_HOME=$work/cache timeout 300 qemu-aarch64-static tryout serve --addr 127.0.0.1:0 --data data &>log || true
says '^SQLite format 3' head -c 15 data/tryout.db
echo "ok: arm64 starts, and makes its database"

# With no package to test, this only prepares Wine's folder.
"$wine" .
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/tryout/wine WINEDEBUG=-all
exec 9>"$WINEPREFIX.lock"
flock 9
defer 'wineserver --wait'
for solution in seen.py from_the_end.js; do
  says '^\{.*"status":"AC"' wine tryout.exe grade two-sum/solutions/accepted/$solution --problem two-sum --output json </dev/null
done
echo "ok: Windows judges Python and JavaScript"
