#!/usr/bin/env bash
# The first process of machine.sh's system: unpacks the image on its input, and becomes systemd.
set -euo pipefail
mount --bind root root
cd root
tar -x --exclude='./dev/*'
mkdir -p dev
mount -t proc proc proc
mount -t sysfs -o ro sysfs sys
mount -t cgroup2 cgroup2 sys/fs/cgroup
mount -t tmpfs -o mode=755 tmpfs dev
for device in null zero full random urandom tty; do
  touch dev/$device
  mount --bind /dev/$device dev/$device
done
mkdir dev/pts
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
ln -s pts/ptmx dev/ptmx
pivot_root . .
umount --lazy .
exec env -i container=test /lib/systemd/systemd </dev/null
