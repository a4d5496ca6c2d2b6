#!/bin/sh
# The first process of the guest that run.sh starts.
set -e
export PATH=/usr/bin:/usr/sbin TRYOUT_TEST_MODE='cgroup v2'
if [ "$1" != moved ]; then
  # The kernel's own root is the one mount that pivot_root refuses to leave.
  mkdir -p /new /proc /sys /dev /tmp
  chmod 1777 /tmp
  busybox mount --bind / /new
  cd /new
  busybox mount --move . /
  exec chroot . /init moved
fi
busybox mount -t proc proc /proc
busybox mount -t sysfs sysfs /sys
busybox mount -t cgroup2 cgroup2 /sys/fs/cgroup
busybox mount -t devtmpfs devtmpfs /dev
mkdir /dev/pts
busybox mount -t devpts devpts /dev/pts
busybox ip link set lo up
echo +memory >/sys/fs/cgroup/cgroup.subtree_control
uname -srm

# delegated USER COMMAND... runs a command alone in a group of the user's, as systemd's Delegate=yes does.
delegated() (
  user=$1 group=/sys/fs/cgroup/service-$1
  shift
  mkdir "$group"
  chown "$user" "$group" "$group/cgroup.procs" "$group/cgroup.subtree_control"
  echo 0 >"$group/cgroup.procs"
  echo "user $user:"
  exec setpriv --reuid "$user" --regid "$user" --clear-groups "$@"
)

native='/native.test -test.timeout 25m -test.v -test.skip EachMode/off -test.run'
if /confine.test &&
  delegated 1000 $native "${TESTS:-^Test(EachMode|Diagnose|Killed|Toolchain|Refusal)}" &&
  { [ -n "$TESTS" ] || delegated 0 $native '^Test(EachMode|KilledServer)/auto/conformance'; }; then
  echo all passed
fi
busybox poweroff -f
