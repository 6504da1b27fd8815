#!/usr/bin/env bash
# Measures rcuda beside nvcc, NVRTC and Clang. Arguments go to the benchmark; try --help.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

scripts/install-tools.sh --benchmark
cargo build --release --workspace --locked
"${CARGO_TARGET_DIR:-target}/release/bench" "$@"
