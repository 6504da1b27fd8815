#!/usr/bin/env bash
# Installs the test tools and runs every test. Arguments go to `cargo test`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

scripts/install-tools.sh
cargo test --workspace --locked --no-fail-fast "$@"
