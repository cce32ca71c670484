#!/bin/bash
# Builds a guest with Linux's RapidIO subsystem: build.sh FOLDER leaves vmlinuz and initrd there.
# Debian's packages are unpacked into the user's cache. Nothing is installed or loaded on the host.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
out=$(realpath -m "$1")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/rioja/kernel-rig-2

# What the guest needs to see the twin, shared folders, disks and a network, in the order in which they load.
stock=(virtio_ring virtio virtio_pci_legacy_dev virtio_pci_modern_dev virtio_pci
  netfs fscache 9pnet 9pnet_virtio 9p
  virtio_blk squashfs crc16 crc32c_generic mbcache jbd2 ext4 failover net_failover virtio_net)

fail() {
  echo "kernel rig: $*" >&2
  exit 1
}

check_tools() {
  command -v apt-get >/dev/null && [ "$(uname -m)" = x86_64 ] || fail "needs Debian 12 on x86-64"
  local missing=()
  for package in qemu-system-x86 gcc-12 binutils make libelf1 cpio xz-utils; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] ||
    fail "tools are missing. Install with: sudo sh -c 'apt-get update && apt-get install ${missing[*]}'"
}

# The system's package lists may be stale, and only root can renew those.
fetch() {
  rm -rf apt packages modules
  mkdir -p apt/lists/partial apt/cache/archives/partial packages modules
  local private=(-qq -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt/cache"
    -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)")
  apt-get "${private[@]}" update || true # Another source may have the packages.
  local abi series
  abi=$(apt-cache "${private[@]}" -q=0 depends linux-image-amd64 |
    sed -n 's/.*Depends: linux-image-\(.*\)-amd64$/\1/p') && [ -n "$abi" ] ||
    fail "apt knows no linux-image-amd64: check its sources"
  series=$(cut -d. -f1,2 <<<"$abi")
  (cd apt && apt-get "${private[@]}" download "linux-image-$abi-amd64" busybox-static \
    "linux-headers-$abi-"{amd64,common} "linux-"{kbuild,source}"-$series")

  for deb in apt/*.deb; do dpkg-deb -x "$deb" packages; done
  local source=packages/usr/src/linux-source-$series.tar.xz
  tar -xf "$source" -C modules --strip-components=3 "linux-source-$series/drivers/rapidio"
  mkdir packages/stock
  for module in "${stock[@]}"; do
    find packages/lib/modules -name "$module.ko" -exec cp -t packages/stock {} +
  done
  rm -r apt "$source" packages/lib/modules
  # The headers expect to be installed.
  echo "include $PWD/packages/usr/src/linux-headers-$abi-common/Makefile" \
    >"packages/usr/src/linux-headers-$abi-amd64/Makefile"
  echo "$abi-amd64" >release
}

compile() {
  for file in Kbuild twin_mport.c; do
    cmp -s "$here/$file" "modules/$file" || cp "$here/$file" modules/
  done
  make -s -j2 -C "packages/usr/src/linux-headers-$(cat release)" M="$PWD/modules" \
    CONFIG_DEBUG_INFO_BTF_MODULES= modules
}

pack() {
  rm -rf root
  mkdir -p root/{bin,dev,proc,sys,tmp,etc,usr,jdk,job,modules,vendor} "$out"
  cp packages/bin/busybox root/bin/
  install -m 755 "$here/init" root/
  ln -s usr/lib usr/lib64 root/
  find modules -name '*.ko' -exec cp -t root/modules {} +
  strip -g root/modules/*.ko
  cp packages/stock/*.ko root/modules/
  echo "${stock[@]}" >root/modules/stock
  # Debian's JDK links to its settings under /etc.
  find /etc -maxdepth 1 -name 'java-*-openjdk' -exec cp -r -t root/etc {} +
  (cd root && find . | cpio --quiet -o -H newc) >"$out/initrd"
  cp "packages/boot/vmlinuz-$(cat release)" "$out/vmlinuz"
}

check_tools
mkdir -p "$cache"
cd "$cache"
exec 9>lock
flock 9
[ -e release ] || fetch
compile
pack
