#!/usr/bin/env bash
# Rewrites driver/startup.order, the list of LLVM's functions that compiling a small kernel runs.
# A stale list only makes the command start a little more slowly.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages valgrind
rcuda=${1:-target/release/rcuda}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for kernel in test/kernels/*.cu; do
  valgrind --quiet --tool=callgrind --demangle=no --compress-strings=no --max-stackframe=400000000 \
    --callgrind-out-file="$work/%p.calls" "$rcuda" -arch=sm_90 "$kernel" -o "$work/out.ptx"
done
# Rust's names, which start with _R, hold a hash that changes from build to build.
sed -n "s/'[0-9]*\$//; s/^fn=\(_Z\|_GLOBAL__\|LLVM\)/\1/p" "$work"/*.calls |
  LC_ALL=C sort -u >driver/startup.order
