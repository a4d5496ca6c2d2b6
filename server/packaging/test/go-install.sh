# shellcheck shell=bash
# `go install` from a module proxy made of this commit, and then first use with an empty cache.
source server/packaging/test/common.sh
module=$(go list -m) version=v0.0.1-test.$$
proxy=$work/proxy/$module/@v
mkdir -p "$proxy"
git archive --format=zip --prefix="$module@$version/" -o "$proxy/$version.zip" HEAD
git show HEAD:go.mod >"$proxy/$version.mod"
echo "{\"Version\": \"$version\"}" >"$proxy/$version.info"
echo $version >"$proxy/list"
modules=$(go env GOMODCACHE)
defer "rm -rf '$modules/$module@$version' '$modules/cache/download/$module/@v/$version'.*"
GOBIN=$work/bin GOFLAGS=-modcacherw GONOSUMDB=$module GOPROXY="file://$work/proxy,$(go env GOPROXY)" \
  go install "$module/server/cmd/tryout@$version"

GOCACHE=$(go env GOCACHE) usual=${XDG_CACHE_HOME:-$HOME/.cache}/tryout/guests
export GOCACHE XDG_CACHE_HOME=$work/cache
tryout=$work/bin/tryout built=$work/cache/tryout/guests
grade=("$tryout" grade --problem problems/library/sum --output json)
solutions=problems/library/sum/solutions/accepted

says "^tryout $version$" "$tryout" --version
says 'Usage' "$tryout" --help
says 'compdef' "$tryout" completion zsh
says 'Python +not built yet' "$tryout" doctor
says '"status":"AC"' "${grade[@]}" $solutions/sum.c
says 'not installed: .*clang-19.*npm' env PATH=/nowhere "${grade[@]}" $solutions/sum.js
says 'not installed: node, npm' env PATH=/nowhere "$tryout" serve --data "$work/data"
[ ! -e "$built" ] || fail "something was built: $(ls "$built")"
echo "ok: what needs no asset builds none"

# Without job control, a shell's background jobs ignore Ctrl+C.
set -m
"${grade[@]}" $solutions/sum.js &>"$work/interrupted" &
eventually grep -q 'building quickjs$' "$work/interrupted"
eventually pgrep -f "clang.*$built"
kill -INT $!
! wait $! || fail "the interrupted build went on"
! pgrep -af "$built" || fail "the interrupted build left a process"

"${grade[@]}" $solutions/sum.js &>"$work/first" &
"${grade[@]}" $solutions/sum.js &>"$work/second"
wait $!
cat "$work"/{first,second}
[ "$(cat "$work"/{first,second} | grep -c 'building quickjs$')" = 1 ] || fail "two processes did not share one build"
! ls -d "$built"/{pages,python}* 2>/dev/null || fail "grading JavaScript built more than it needs"
echo "ok: a build survives Ctrl+C, and two processes share it"

# Compiling CPython takes minutes, and `make` has just done it by the same recipe, so only the last steps are left to do.
for stage in "$usual"/python-{module,files}-*.done; do
  ln -s "${stage%.done}" "$stage" "$built"
done
"$tryout" serve --addr 127.0.0.1:0 --data "$work/data" > >(tee "$work/log") &
server=$!
defer "kill $server; wait $server"
until site=$(grep -so 'http://127.0.0.1:[0-9]*$' "$work/log"); do
  kill -0 $server
  sleep 2
done
serves python javascript
