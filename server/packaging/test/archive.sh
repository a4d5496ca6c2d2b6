# shellcheck shell=bash
# The Linux archive, unpacked in an empty folder, serves and judges for an ordinary user with no network, Go or Node.
source server/packaging/test/machine.sh

(cd dist && sha256sum --quiet --check SHA256SUMS)
send dist/tryout-*-linux-"$(dpkg --print-architecture)".tar.gz /tmp/tryout.tar.gz
inside useradd --create-home student
student() { inside setpriv --reuid student --regid student --clear-groups env HOME=/home/student sh -c "cd ~/empty && $1"; }
inside install -d -o student /home/student/empty
student 'tar -xzf /tmp/tryout.tar.gz --strip-components=1'

says '^tryout v[0-9]' student './tryout --version'
says 'not a dynamic executable' student 'ldd tryout'
for component in gin-gonic/gin tetratelabs/wazero musl preact@ readable-stream@ CPython QuickJS fdlibm zlib bzip2 wasi-libc; do
  student "grep -q '$component' THIRD-PARTY-LICENSES.txt" || fail "no licence for $component"
done

student './tryout serve' &
disown
serves python javascript c
student './tryout new sum >/dev/null && ./tryout verify sum'
