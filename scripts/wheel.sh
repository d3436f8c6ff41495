#!/usr/bin/env bash
# Leaves a wheel and a tarball in dist/. Run it on x86-64, after setup.sh.
#
# usage: wheel.sh [x86_64|aarch64]
#   x86_64    for glibc 2.28 or later. It needs micromamba: the compiler, glibc and elfutils come
#             from conda-forge, because Debian's ask for a newer glibc.
#   aarch64   for glibc 2.34 or later. It needs the packages g++-aarch64-linux-gnu and qemu-user.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
processor=${1:-x86_64}
work=${FIXPOINT_BUILD:-$root/build}/wheel/$processor
largest=5000000 # bytes

[ $# -le 1 ] || fail "it takes at most one argument"
get_wheel_tools
rm -rf "$work"/{plain,repaired,unpacked,tarball,out}
mkdir -p "$work"/{static,tarball,out}

# build_wheel COMPILER-PREFIX LINKER-FLAGS CMAKE-OPTION...: as pip would, but for an older glibc.
build_wheel() {
  local options=("${@:3}")
  # Debian's MLIR needs a newer C++ runtime than those systems have, so it is linked statically.
  ln -sf "$("$1-g++" -print-file-name=libstdc++.a)" "$work/static"
  "$1-gcc" -O2 -fPIC -c "$root/cmake/old_glibc.c" -o "$work/old_glibc.o"
  CC=$1-gcc CXX=$1-g++ CXXFLAGS=$CFLAGS LDFLAGS="-L$work/static $work/old_glibc.o $2" \
    _PYTHON_HOST_PLATFORM=linux-$processor \
    "$wheel_tools/bin/pip" wheel --quiet --disable-pip-version-check --no-deps \
    -w "$work/plain" "$root" --config-settings=build-dir="$work/build" \
    "${options[@]/#-D/--config-settings=cmake.define.}"
}

# Of conda-forge's libraries, only elfutils is to be found.
offer_elfutils() {
  mkdir -p "$work/pkgconfig" "$work/include"
  cp -a "$manylinux"/include/{elfutils,dwarf.h,gelf.h,libelf.h} "$work/include"
  local version
  version=$(grep -oP 'define _ELFUTILS_VERSION\s+\K\d+' "$work/include/elfutils/version.h")
  for name in elf dw; do
    printf 'Name: lib%s\nDescription:\nVersion: 0.%s\nCflags: -I%s\nLibs: -L%s -l%s\n' \
      "$name" "$version" "$work/include" "$manylinux/lib" "$name" >"$work/pkgconfig/lib$name.pc"
  done
}

# add_license FOLDER ORIGIN PACKAGE: copies its texts, and prints its version.
add_license() {
  local record texts
  if [ "$processor" = aarch64 ]; then
    cp "$arm64/usr/share/doc/$3/copyright" "$1/$3.txt"
    echo "Debian $3 $(grep -oP "^\Q$3\E(:\w+)?\t\K.*" "$arm64/versions.txt")"
  elif [ "$2" = Debian ]; then
    cp "/usr/share/doc/$3/copyright" "$1/$3.txt"
    echo "Debian $3 $(dpkg-query -Wf '${Version}' "$3")"
  else
    record=("$manylinux/conda-meta/$3"-[0-9]*.json)
    case $3 in
      libstdcxx*) texts=$manylinux/share/licenses/libstdc++ ;;
      *) texts=$(grep -oP '"extracted_package_dir": "\K[^"]+' "${record[0]}")/info/licenses ;;
    esac
    cp -RL "$texts" "$1/$3"
    echo "conda-forge $(basename "${record[0]}" .json)"
  fi
}

# add_licenses FOLDER: for the packages that docs/bundled.md names in this processor's column.
add_licenses() {
  local origin package
  while read -r origin package; do
    add_license "$1" "$origin" "$package"
  done < <(cut -sd '|' -f "$column" "$root/docs/bundled.md" | tr -d '`' | grep -E '^ (Debian|conda-forge) ') \
    >"$1/versions.txt"
  # Debian's files refer to these.
  cp /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-3} "$1"
}

# make_tarball WHEEL-FOLDER: an installed tree, with the wheel's program and shared libraries.
make_tarball() {
  local name
  name=$(grep -oP 'CPACK_PACKAGE_FILE_NAME "\K[^"]+' "$work/build/CPackConfig.cmake")
  local tree=$work/tarball/$name
  QEMU_LD_PREFIX=$arm64 cmake --build "$work/build" >/dev/null
  cmake --install "$work/build" --prefix "$tree" >/dev/null
  cp "$1/mlir_fixpoint/bin/mlir-fixpoint" "$tree/bin"
  cp "$1"/mlir_fixpoint.libs/* "$1"/mlir_fixpoint/lib/mlir-fixpoint/* "$tree/lib/mlir-fixpoint"
  cp -R "$1/mlir_fixpoint/licenses" "$tree/share/doc/mlir-fixpoint"
  # shellcheck disable=SC2016 # The loader expands it.
  patchelf --force-rpath --set-rpath '$ORIGIN/../lib/mlir-fixpoint' "$tree/bin/mlir-fixpoint"
  tar -czf "$work/out/$name.tar.gz" --owner=0 --group=0 -C "$work/tarball" "$name"
}

PATH=$wheel_tools/bin:$PATH
case $processor in
  x86_64)
    platform=manylinux_2_28_x86_64 column=5 libraries=/usr/lib/x86_64-linux-gnu:$manylinux/lib
    policy=(--plat "$platform" --only-plat)
    get_manylinux
    offer_elfutils
    CFLAGS="-idirafter /usr/include" PKG_CONFIG_PATH=$work/pkgconfig \
      build_wheel "$manylinux/bin/x86_64-conda-linux-gnu" "-Wl,-rpath-link,$manylinux/lib" \
      -DCMAKE_LIBRARY_PATH=/usr/lib/x86_64-linux-gnu
    ;;
  aarch64)
    platform=manylinux_2_34_aarch64 column=6 libraries=$arm64/usr/lib/aarch64-linux-gnu:$arm64/lib/aarch64-linux-gnu
    policy=(--plat auto)
    get_arm64
    # The manual page is made by running the program.
    CFLAGS=-mbranch-protection=standard \
      build_wheel aarch64-linux-gnu "" "${for_arm64[@]}" -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64
    ;;
  *) fail "unknown processor '$processor'" ;;
esac
export AUDITWHEEL_LD_LIBRARY_PATH=$libraries
# It takes the name of no other processor's platform, so its own choice is checked.
auditwheel repair "${policy[@]}" -w "$work/repaired" "$work"/plain/*.whl
compgen -G "$work/repaired/*-$platform.whl" >/dev/null || fail "the wheel does not fit $platform"
wheel unpack -d "$work/unpacked" "$work"/repaired/*.whl >/dev/null
unpacked=$(echo "$work"/unpacked/*)
# That compiler writes its own folder into all that it links. auditwheel mends only the program.
patchelf --remove-rpath "$unpacked"/mlir_fixpoint/lib/mlir-fixpoint/*.so

for library in "$unpacked"/mlir_fixpoint.libs/*; do
  name=$(basename "$library")
  grep -q "shared:.*\`${name%%-*}\`" "$root/docs/bundled.md" || fail "docs/bundled.md does not list $name"
done
add_licenses "$unpacked/mlir_fixpoint/licenses"
wheel pack -d "$work/out" "$unpacked" >/dev/null
size=$(stat -c %s "$work"/out/*.whl)
[ "$size" -lt "$largest" ] || fail "the wheel has $size bytes, and must stay under $largest"
make_tarball "$unpacked"

mkdir -p "$root/dist"
rm -f "$root"/dist/mlir[-_]fixpoint-*"$processor".*
mv "$work"/out/* "$root/dist"
du -h "$root"/dist/mlir[-_]fixpoint-*"$processor".*
