#!/usr/bin/env bash
# Tests the aarch64 wheel that `wheel.sh aarch64` left in dist/, under emulation.
#
# The patching is tried with each size of page, under qemu-user. Then Debian's kernel is booted,
# since much needs ptrace, and test/arm64/inside.sh runs there.
# It needs the packages g++-aarch64-linux-gnu, qemu-user and qemu-system-arm.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
build=${FIXPOINT_BUILD:-$root/build}/arm64
wheel=$(echo "$root"/dist/*_aarch64.whl)
[ -f "$wheel" ] || fail "dist/ has no wheel; run 'wheel.sh aarch64'"
command -v qemu-system-aarch64 >/dev/null || fail "it needs the package qemu-system-arm"
get_arm64
get_wheel_tools

# install FOLDER WHEEL
install() {
  "$wheel_tools/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-compile \
    --platform={manylinux2014,manylinux_2_34}_aarch64 --python-version=3.11 --target "$1" "$2"
}

test_patching() {
  cmake --log-level=WARNING -G Ninja -S "$root" -B "$build" "${for_arm64[@]}" -DFIXPOINT_BUILD_TESTS=ON \
    -DFIXPOINT_WERROR=ON -DCMAKE_C_FLAGS=-mbranch-protection=standard
  cmake --build "$build" --target unit-host-{processor,patch}
  for page in 4096 16384 65536; do
    timeout 300 qemu-aarch64 -cpu max -p $page -L "$arm64" "$build/test/unit/host-processor"
  done
}

# Links are hard ones, so that nothing large is copied twice.
make_disk() {
  local files=$tools/arm64-disk
  once "$tools/arm64-enzyme" install "$tools/arm64-enzyme" enzyme-ad==0.0.15
  rm -rf "$files" "$build/disk"
  cp -al "$arm64" "$files"
  find "$files" -name '*.a' -delete
  mkdir -p "$files"/{work,proc,dev,tmp}
  cp -al "$tools/arm64-enzyme" "$files/work/enzyme"
  install "$files/work/packages" "$wheel"
  cp -r "$root"/test/{arm64/inside.sh,exits.sh,cases} "$build"/test/unit/host-{processor,patch} "$files/work"
  mkfs.ext4 -q -d "$files" "$build/disk" 4G
  rm -rf "$files"
}

# It ends with a panic once the script has ended. The emulator's own way to sign pointers is
# far faster than the architecture's.
boot() {
  timeout 3600 qemu-system-aarch64 -machine virt -cpu max,pauth-impdef=on,sve=off -smp 2 -m 4G \
    -nographic -no-reboot -nic none -kernel "$arm64"/boot/vmlinuz-* \
    -drive "file=$build/disk,format=raw,if=none,id=disk" -device nvme,drive=disk,serial=0 \
    -append 'root=/dev/nvme0n1 rw rootwait quiet panic=-1 init=/bin/bash -- /work/inside.sh' </dev/null
}

test_patching
make_disk
boot | tee "$build/log" | sed '/Kernel panic/,$d'
rm "$build/disk"
grep -q '^inside.sh: all passed' "$build/log" || fail "a test failed"
echo "test-arm64.sh: passed"
