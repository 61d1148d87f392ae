# shellcheck shell=bash
# What the scripts beside this file share. Everything here prints to standard error, leaving standard output to results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# install_missing PACKAGE...: a program that is already on the path stands for the package of its name.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so these are taken to be installed: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    command -v "$package" >/dev/null || is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  # One unreachable third-party source fails the update without making the lists useless.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# install_group NAME...: the packages of these groups in packages.txt.
install_group() {
  local group packages=()
  for group in "$@"; do
    mapfile -t -O "${#packages[@]}" packages < <(awk -v group="$group" '$1 == group { print $2 }' "$root/scripts/packages.txt")
  done
  install_missing "${packages[@]}"
}

# install_node_modules MODULE [NPM OPTION]...: runs npm unless MODULE is there and the lock file is unchanged.
install_node_modules() {
  local module=$1
  shift
  [[ -d $root/node_modules/$module && ! $root/package-lock.json -nt $root/node_modules/.package-lock.json ]] ||
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund "$@" >&2)
}

# configure FOLDER [CMAKE OPTION]...
configure() {
  local folder=$1
  shift
  # As variables these are only defaults, so a folder that plain CMake has set up keeps its own.
  CMAKE_GENERATOR=$(command -v ninja >/dev/null && echo Ninja) CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache) \
    cmake -S "$root" -B "$root/$folder" --log-level=WARNING "$@" >&2
}

# build FOLDER [CMAKE OPTION]...
build() {
  local folder=$1
  shift
  CCACHE_BASEDIR=$root cmake --build "$root/$folder" --parallel "$jobs" "$@" >&2
}

run_tests() {
  ctest --test-dir "$root/$1" --parallel "$jobs" --output-on-failure --no-tests=error
}
