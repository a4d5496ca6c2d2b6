# shellcheck shell=bash
# The Debian package is installed, upgraded, removed and purged, and the sandbox's own tests pass under its unit.
source server/packaging/test/machine.sh
arch=$(dpkg --print-architecture)
package=$(echo dist/tryout_*_"$arch".deb)
lintian --allow-root --fail-on error,warning "$package"

mkdir "$work/unpacked" "$work/old"
tar -xzf dist/tryout-*-linux-"$arch".tar.gz --strip-components=1 -C "$work/unpacked"
server/packaging/deb.sh "$work/unpacked" 0.0.0-0 "$arch" "$work/old"
send "$work"/old/*.deb /tmp/old.deb
send "$package" /tmp/new.deb
server() { inside systemctl show --value -p MainPID tryout; }

inside dpkg -i /tmp/old.deb
serves python javascript c
says 'setup#' inside journalctl -u tryout
says '^640 root:tryout$' inside stat -c '%a %U:%G' /etc/tryout.toml
[ -z "$(inside systemd-analyze verify tryout.service 2>&1)" ] || fail "systemd-analyze objects to the unit"
inside systemd-analyze security --threshold=50 tryout.service | tail -n 1

CGO_ENABLED=0 go test -c -o "$work/" ./sandbox/native
send "$work/native.test" /usr/local/bin/native.test
sed -e 's/^ExecStart=.*/ExecStart=native.test -test.v -test.run=EachMode|Diagnose/; s/^Type=.*/Type=oneshot/; /^Restart/d' \
  server/packaging/tryout.service | inside tee /etc/systemd/system/suite.service >/dev/null
inside systemctl start suite || fail "the sandbox's tests, under the unit: $(inside journalctl -o cat -u suite)"
says 'PASS: TestEachMode/off/conformance' inside journalctl -u suite
echo "ok: the sandbox's tests pass under the unit"

before=$(server) key=$(inside sha256sum /var/lib/tryout/secret.key)
inside sed -i s/8080/8081/ /etc/tryout.toml
site=http://127.0.0.1:8081
inside dpkg -i /tmp/new.deb
[ "$(server)" != "$before" ] || fail "the upgrade did not restart the server"
serves python c

inside dpkg --remove tryout
[ "$(server)" = 0 ] || fail "the server outlived its package"
inside test -e /etc/tryout.toml
says 'kept in /var/lib/tryout' inside dpkg --purge tryout
says '^$' inside find /etc /usr /var/cache -name '*tryout*'
inside dpkg -i /tmp/new.deb
site=http://127.0.0.1:8080
serves python
[ "$(inside sha256sum /var/lib/tryout/secret.key)" = "$key" ] || fail "the data did not survive"
