#!/bin/bash
# Stands in for a board's vendor: rootfs.sh FOLDER leaves a small Debian with systemd there.
# It knows nothing of Rioja. A shell on the second serial port serves the tests.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/rioja/vendor-root-1

[ "$(id -u)" = 0 ] || { echo "kernel rig: debootstrap needs root" >&2 && exit 1; }
for tool in debootstrap mksquashfs:squashfs-tools ip:iproute2 systemd-sysusers:systemd; do
  command -v "${tool%:*}" >/dev/null ||
    { echo "kernel rig: install the package ${tool#*:}" >&2 && exit 1; }
done

if [ ! -d "$cache" ]; then
  rm -rf "$cache.new"
  mkdir -p "$cache.new"
  debootstrap --variant=minbase --include=systemd,udev,kmod,libstdc++6 bookworm "$cache.new"
  mv "$cache.new" "$cache"
fi

cp -aT "$cache" "$1"
cd "$1"
rm -rf var/cache/apt var/lib/apt usr/share/{doc,locale,man} var/log/journal
: >etc/machine-id
cp -RT "$here/vendor" etc/systemd/system
ln -s ../rig-shell.service ../rig-log.service etc/systemd/system/multi-user.target.wants/
