#!/usr/bin/env bash
# Makes a Debian package of an unpacked Linux archive: deb.sh FOLDER VERSION ARCH OUTPUT-FOLDER
set -euo pipefail
umask 022
from=$1 version=$2 arch=$3 output=$4
debian=$(dirname "$0")/debian
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"

# To dpkg, what comes before a release is marked by a tilde, and a hyphen would start a revision.
version=${version/-/\~}
version=${version//-/.}
doc=usr/share/doc/tryout

put() { install -D -m "${3:-644}" "$1" "$root/$2"; }
put "$from/tryout" usr/bin/tryout 755
put "$from/systemd/tryout.toml" etc/tryout.toml
put "$from/systemd/tryout.service" lib/systemd/system/tryout.service
put "$from/completions/tryout.bash" usr/share/bash-completion/completions/tryout
put "$from/completions/tryout.zsh" usr/share/zsh/vendor-completions/_tryout
put "$from/completions/tryout.fish" usr/share/fish/vendor_completions.d/tryout.fish
put "$debian/lintian-overrides" usr/share/lintian/overrides/tryout
mkdir -p "$root/$doc"
cp -R "$from"/{README.md,CHANGELOG.md,THIRD-PARTY-LICENSES.txt,docs} "$root/$doc"
{ cat "$from/LICENSE" && printf '\nThe terms of the software that Tryout contains are in THIRD-PARTY-LICENSES.txt.\n'; } >"$root/$doc/copyright"
gzip -9n >"$root/$doc/changelog.gz" <<END
tryout ($version) unstable; urgency=medium

  * See CHANGELOG.md.

 -- $(sed -n 's/^Maintainer: //p' "$debian/control")  $(date -uR -d "@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")
END

size=$(du -sk --apparent-size "$root" | cut -f1)
for script in postinst prerm postrm; do put "$debian/$script" "DEBIAN/$script" 755; done
echo /etc/tryout.toml >"$root/DEBIAN/conffiles"
sed -e "s/@VERSION@/$version/" -e "s/@ARCH@/$arch/" -e "s/@SIZE@/$size/" "$debian/control" >"$root/DEBIAN/control"
(cd "$root" && find usr lib -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)
# GitHub would rename a file that has a tilde, and its checksum would be orphaned.
dpkg-deb --root-owner-group -Zgzip --build "$root" "$output/tryout_${version//\~/-}_$arch.deb" >/dev/null
