# What .ci/run and .ci/full share. Each of their steps is a function, and can be run by itself.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export PIPMILL_TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/pipmill
export PATH=$PATH:/usr/sbin
# A clean clone is built once, so it gains nothing from an incremental build.
[ -z "${CI:-}" ] || export CARGO_INCREMENTAL=0

# Runs the steps that are named, or else all of STEPS, and prints how long each took.
run_steps() {
  local step began times=()
  [ $# -gt 0 ] || set -- "${STEPS[@]}"
  for step; do
    [[ " ${STEPS[*]} " == *" $step "* ]] || fail "There is no step $step. They are: ${STEPS[*]}"
  done
  for step; do
    printf '\n== %s\n' "$step"
    began=$SECONDS
    "$step"
    times+=("$step" $((SECONDS - began)))
  done
  printf '\n== Passed\n'
  printf '%-13s %5d s\n' "${times[@]}" "in all" "$SECONDS"
}

fail() {
  echo "$1" >&2
  exit 2
}

install_packages() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@"
}

# need PROGRAM PACKAGE… installs the Debian packages if the program is missing.
need() {
  command -v "$1" >/dev/null || install_packages "${@:2}"
}

# Builds the binary as the tests do. `cargo build` would choose other features, and so build again.
need_binary() {
  cargo test --locked --no-run --quiet
}

need_node_modules() {
  [ tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ] ||
    npm --prefix tests/browser ci --no-audit --no-fund
}

# Runs one of the scripts in tests/browser/package.json.
node_script() {
  npm --prefix tests/browser run --silent "$1"
}

need_chromium() {
  need "${CHROMIUM:-chromium}" chromium fonts-dejavu-core fonts-liberation
  need "${CHROMIUM_SHELL:-chromium-headless-shell}" chromium-headless-shell
  need_node_modules
}
