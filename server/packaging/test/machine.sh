# shellcheck shell=bash
# Boots a throw-away Debian with systemd and gcc, and with no Go, Node, Python or network. `inside COMMAND...` runs there.
# It has namespaces of its own, and its root is an unprivileged user of this machine.
source server/packaging/test/common.sh

[ "$(id -u)" = 0 ] || fail "only root can give the throw-away system its user ids"
image=${XDG_CACHE_HOME:-$HOME/.cache}/tryout/debian-root.tar
if [ ! -e "$image" ]; then
  mmdebstrap --variant=apt --format=tar --include=systemd,gcc,libc6-dev,curl,ca-certificates,adduser bookworm "$work/root.tar"
  mv "$work/root.tar" "$image"
fi

first_id=$((0x60000000))
mkdir "$work/root"
chown $first_id:$first_id "$work/root"
chmod 711 "$work"

hierarchy=$(findmnt -n -t cgroup2 -o TARGET | sed -n 1p)
[ -n "$hierarchy" ] || fail "systemd needs a cgroup2 file system"
group=$hierarchy$(sed -n 's/^0:://p' /proc/self/cgroup)/tryout-test-$$
mkdir "$group"
chown -R $first_id:$first_id "$group"
defer "echo 1 >'$group/cgroup.kill'; eventually find '$group' -depth -type d -exec rmdir {} +"

# The shell waits for its ids, then gains their rights by starting another program.
mkfifo -m 666 "$work/mapped"
install -m 755 server/packaging/test/boot.sh "$work/boot.sh"
(echo $BASHPID >"$group/cgroup.procs" && cd "$work" && exec unshare --user --keep-caps sh -c \
  'read -r _ <mapped; exec setpriv --reuid 0 --regid 0 --clear-groups --inh-caps -all unshare -mpnuiC --fork ./boot.sh' <"$image") &
outer=$!
disown
exec {mapped}>"$work/mapped"
for map in uid_map gid_map; do echo "0 $first_id 65536" >"/proc/$outer/$map"; done
echo >&$mapped

until init=$(pgrep -P $outer -x systemd); do
  kill -0 $outer || fail "the throw-away system did not boot"
  sleep 1
done
inside() {
  (echo $BASHPID >"$group/init.scope/cgroup.procs" && exec nsenter -t "$init" -a -r -w env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin "$@")
}
ask() { inside curl -sS "$@"; }
# send FILE PATH copies a file in.
send() { inside sh -c "cat >'$2' && chmod 755 '$2'" <"$1"; }

eventually inside systemctl is-active multi-user.target
for program in go node python3; do
  ! inside sh -c "command -v $program" || fail "the throw-away system has $program"
done
[ "$(inside cat /proc/net/route | grep -c -v ^Iface)" = 0 ] || fail "the throw-away system has a network"
