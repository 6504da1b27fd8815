#!/usr/bin/env bash
# Usage: scripts/fuzz.sh preprocess|analyse|generate SECONDS
# Fuzzes one stage with cargo-fuzz, starting from the test cases. Inputs that show a fault go to target/fuzz/found.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

stage=$1 seconds=$2 work=$PWD/target/fuzz
cargo fuzz --version >/dev/null 2>&1 || cargo install --locked cargo-fuzz
mkdir -p "$work/$stage" "$work/found"
cargo fuzz run --fuzz-dir test/fuzz --target-dir "$work" --sanitizer none --features libfuzzer "$stage" \
  "$work/$stage" test/cases test/kernels -- -artifact_prefix="$work/found/" -max_total_time="$seconds" \
  -max_len=4096 -timeout=10 -rss_limit_mb=2048 -fork=1 -ignore_crashes=1 -ignore_timeouts=1 -ignore_ooms=1
