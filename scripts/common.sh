# shellcheck shell=bash
# What the other scripts share. Sourcing this moves to the root of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

if ! command -v cargo >/dev/null; then
  echo "Rust is not installed: cargo is not on the PATH." >&2
  exit 1
fi

# Runs apt-get with the rights that it needs.
apt_get() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" "$@"
}

# One unreachable source of other packages must not stop an installation.
update_packages() {
  apt_get update || true
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so these packages are assumed to be installed: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  update_packages
  apt_get install -y --no-install-recommends "${missing[@]}"
}

install_build_packages() {
  install_packages ca-certificates g++ libclc-22 libmpfr-dev libzstd-dev llvm-22-dev zlib1g-dev
}

install_pip() {
  python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
}

# Usage: install_wheels FOLDER NAME==VERSION...
install_wheels() {
  install_pip
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --no-compile --only-binary :all: --target "$@"
}
