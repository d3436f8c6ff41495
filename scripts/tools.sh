# shellcheck shell=bash
# Fetches the toolchains and the MLIRs that the slow scripts need. Source it, with `root` set.
# They are kept under $FIXPOINT_HOSTS/tools, or else .hosts/tools.

tools=$(realpath -m "${FIXPOINT_HOSTS:-${root:?}/.hosts}/tools")
manylinux=$tools/manylinux wheel_tools=$tools/wheel arm64=$tools/arm64

fail() { echo "${0##*/}: error: $*" >&2 && exit 1; }

# once FOLDER COMMAND...: runs the command, which fills the folder, unless it did so before.
once() {
  [ ! -e "$1/.complete" ] || return 0
  echo "${0##*/}: fetching ${1##*/}"
  rm -rf "$1"
  mkdir -p "${1%/*}"
  "${@:2}"
  touch "$1/.complete"
}

# conda FOLDER PACKAGE...
conda() {
  command -v micromamba >/dev/null || fail "it needs micromamba, to get ${*:2} from conda-forge"
  micromamba create -qy -p "$1" -c conda-forge "${@:2}" >/dev/null ||
    fail "micromamba cannot get ${*:2}"
}

# venv FOLDER PACKAGE...
venv() {
  /usr/bin/python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# debian FOLDER ARCHITECTURE APT-COMMAND...: unpacks the packages that it downloads. Nothing is
# installed, and apt's own state is left alone.
debian() {
  local state=$1/apt
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2"
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status"
    -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  (cd "$state/archives" && "${apt[@]}" "${@:3}" >/dev/null)
  for package in "$state"/archives/*.deb; do
    dpkg-deb -x "$package" "$1"
    dpkg-deb -W "$package" >>"$1/versions.txt"
  done
  # A link must not lead out of the folder.
  find "$1" -type l -lname '/*' -printf '%p\0%l\0' | while IFS= read -rd '' link && IFS= read -rd '' target; do
    ln -sfnr "$1$target" "$link"
  done
  rm -rf "$state"
}

# The compiler is Debian 12's version, so that libfixpoint.a needs no newer C++ runtime than its MLIR.
get_manylinux() {
  once "$manylinux" conda "$manylinux" gcc_linux-64=12 gxx_linux-64=12 sysroot_linux-64=2.28 elfutils
}

get_wheel_tools() {
  once "$wheel_tools" venv "$wheel_tools" auditwheel patchelf wheel
}

# A Debian system to build against and to boot. `for_arm64` has CMake's options for it.
get_arm64() {
  command -v aarch64-linux-gnu-g++ >/dev/null || fail "arm64 needs the package g++-aarch64-linux-gnu"
  once "$arm64" debian "$arm64" arm64 install -y --download-only --no-install-recommends \
    libmlir-22-dev mlir-22-tools llvm-22-dev lib{cmocka,gtest,xxhash,jansson,elf,dw,capstone}-dev \
    lib{iberty,utf8proc,mxml,uriparser}-dev python3 bash coreutils grep mount linux-image-cloud-arm64
  local libraries=$arm64/usr/lib/aarch64-linux-gnu:$arm64/lib/aarch64-linux-gnu
  export PKG_CONFIG_SYSROOT_DIR=$arm64 PKG_CONFIG_LIBDIR=$arm64/usr/lib/aarch64-linux-gnu/pkgconfig
  # shellcheck disable=SC2034 # For the scripts that source this.
  for_arm64=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_SYSROOT=$arm64"
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE}"=ONLY" -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
    "-DMLIR_DIR=$arm64/usr/lib/llvm-22/lib/cmake/mlir" "-DLLVM_DIR=$arm64/usr/lib/llvm-22/lib/cmake/llvm"
    "-DCMAKE_CXX_STANDARD_LIBRARIES=-Wl,-rpath-link,$libraries"
    "-DCMAKE_C_STANDARD_LIBRARIES=-Wl,-rpath-link,$libraries")
}

# get_mlir VERSION: sets `mlir` to the prefix of that MLIR.
get_mlir() {
  mlir=$tools/mlir-$1
  case $1 in
    22) mlir=/usr/lib/llvm-22 ;;
    20 | 21) once "$mlir" conda "$mlir" "mlir=$1" ;;
    # Its package cannot be installed beside MLIR 22's.
    19)
      once "$mlir" debian "$mlir" amd64 download libmlir-19{,-dev} mlir-19-tools libllvm19 \
        llvm-19{,-dev,-tools,-runtime,-linker-tools}
      mlir+=/usr/lib/llvm-19
      ;;
    arm64) get_arm64 && mlir=$arm64/usr/lib/llvm-22 ;;
    *) fail "unknown MLIR '$1'" ;;
  esac
}
