# shellcheck shell=bash
# Finds or installs what the other scripts need. Sourcing it moves to the root of the repository.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/burysu
cd "$root" || exit
export CARGO_TARGET_DIR=$root/target
[[ -d $HOME/.cargo/bin ]] && PATH=$PATH:$HOME/.cargo/bin

# Progress goes to stderr, which leaves stdout to the studio's URL.
step() { printf '\n== %s (%d s)\n' "$*" "$SECONDS" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

need_rust() {
  has cargo || fail "Rust 1.95 or newer is needed: see https://rustup.rs"
  has cc || need_packages "a C linker" build-essential
}

need_node() {
  local advice="Node.js 20.19 or newer, with npm, is needed: see https://nodejs.org"
  { has node && has npm; } || fail "$advice"
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
           process.exit(major * 100 + minor >= 2019 ? 0 : 1)' || fail "$advice"
  if ! cmp -s app/package-lock.json app/node_modules/.installed-lock; then
    step "Installing npm packages"
    (cd app && npm ci --no-audit --no-fund --loglevel=error >&2)
    cp app/package-lock.json app/node_modules/.installed-lock
  fi
}

# need_packages WHAT PACKAGE... installs Debian packages if that takes no password, and otherwise says how.
need_packages() {
  local what=$1 as_root=(env DEBIAN_FRONTEND=noninteractive)
  shift
  has apt-get || fail "please install $what (on Debian: $*)"
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || fail "please install $what: sudo apt-get install $*"
    as_root=(sudo "${as_root[@]}")
  fi
  step "Installing $what"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# Runs cargo for the browser: with rustup's wasm target, or else with conda-forge's own compiler.
wasm_cargo() {
  local target=wasm32-unknown-unknown version=1.96.0 path=$PATH
  local conda=$cache/rust-wasm-$version
  if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    if [[ -d $conda/lib/rustlib/$target ]]; then
      path=$conda/bin:$PATH
    elif has rustup && rustup target add $target >&2; then
      :
    elif has micromamba; then
      step "Installing a Rust compiler for WebAssembly from conda-forge"
      micromamba create -q -y -p "$conda" -c conda-forge rust=$version rust-std-$target=$version >&2
      path=$conda/bin:$PATH
    else
      fail "Rust's WebAssembly target is needed: run 'rustup target add $target', or install micromamba"
    fi
  fi
  PATH=$path CARGO_TARGET_DIR=$root/target/wasm cargo "$1" --locked --target $target -p 'burysu-web*' "${@:2}"
}

# Chromium, software drivers for Vulkan and OpenGL ES, ffmpeg, and the linter of these scripts.
need_test_tools() {
  local packages=(chromium mesa-vulkan-drivers libvulkan1 libegl1 libgles2 libgl1-mesa-dri shellcheck ffmpeg)
  if has dpkg-query; then
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>/dev/null | grep -cx installed) == "${#packages[@]}" ]] ||
      need_packages "Chromium, Mesa, ffmpeg and ShellCheck" "${packages[@]}"
  else
    { has shellcheck && has ffmpeg && has "${CHROMIUM:-chromium}"; } || fail "please install ShellCheck, ffmpeg and Chromium, or set CHROMIUM to its path"
  fi
  for part in fmt:rustfmt clippy:clippy; do
    cargo "${part%:*}" --version >/dev/null 2>&1 || rustup component add "${part#*:}" >&2
  done
}

# need_python PACKAGE... puts a private Python with these packages first on the path.
need_python() {
  local home=$root/target/python
  if [[ ! -x $home/bin/pip ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || need_packages "Python" python3-venv
    python3 -m venv "$home"
  fi
  PATH=$home/bin:$PATH
  (($# == 0)) || pip install --quiet --disable-pip-version-check "$@" >&2
}
