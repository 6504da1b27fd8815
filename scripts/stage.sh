#!/usr/bin/env bash
# Builds a release and installs it under the folder PREFIX: the command, the library, its header, completions, licences.
set -euo pipefail
prefix=$(realpath -m "${1:?usage: stage.sh PREFIX}")
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

readonly release=${CARGO_TARGET_DIR:-target}/release licences=$prefix/share/licenses/rcuda

install_programs() {
  install -Ds "$release/rcuda" "$prefix/bin/rcuda"
  install -Ds "$release/libnvrtc.so" "$prefix/lib/libnvrtc.so.13"
  ln -sf libnvrtc.so.13 "$prefix/lib/libnvrtc.so"
  install -Dm644 nvrtc/include/nvrtc.h "$prefix/include/nvrtc.h"
}

install_completions() {
  "$release/rcuda" --completions "$1" | install -Dm644 /dev/stdin "$prefix/share/$2"
}

# The notices of what is linked in from the system and from Rust's standard library.
install_system_licences() {
  local package
  install -Dm644 LICENSE "$licences/LICENSE"
  for package in llvm:llvm-22-dev libclc:libclc-22 zlib:zlib1g-dev zstd:libzstd-dev \
    "libstdc++:libstdc++-$(cc -dumpversion)-dev"; do
    install -Dm644 "/usr/share/doc/${package#*:}/copyright" "$licences/${package%:*}/copyright"
  done
  # Debian's notices only refer to this text, which is also ours.
  for package in llvm libclc; do
    install -m644 LICENSE "$licences/$package/LICENSE"
  done
  install -Dm644 -t "$licences/rust" "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html"
}

# Each crate's own notices, and a list with the licence that each declares. The workspace's crates end in a path.
install_crate_licences() {
  local name version
  mkdir -p "$licences/crates"
  cargo tree --locked -p rcuda -p nvrtc --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l}' |
    grep ' v[0-9]' | grep -vF "($PWD" | sort -u >"$licences/crates/list.txt"
  while read -r name version _; do
    find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}" -maxdepth 2 -type f \
      \( -iname '*licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' \) \
      -exec install -Dm644 -t "$licences/crates/$name-${version#v}" {} +
  done <"$licences/crates/list.txt"
}

cargo build --release --workspace --locked --lib --bin rcuda
install_programs
install_completions bash bash-completion/completions/rcuda
install_completions fish fish/vendor_completions.d/rcuda.fish
install_completions zsh zsh/site-functions/_rcuda
install_system_licences
install_crate_licences
install -Dm644 -t "$prefix/share/doc/rcuda" README.md
install -Dm644 -t "$prefix/share/doc/rcuda/docs" docs/*.md docs/*.svg
