#!/usr/bin/env bash
# Installs what the build needs, builds target/release/rcuda and compiles an example with it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_build_packages
cargo build --release --workspace --locked

target=${CARGO_TARGET_DIR:-target}
(
  set -x
  "$target/release/rcuda" -arch=sm_80 examples/reduce.cu -o "$target/reduce.ptx"
)
echo "$target/reduce.ptx has these kernels:"
grep -o '\.entry [^(]*' "$target/reduce.ptx"
