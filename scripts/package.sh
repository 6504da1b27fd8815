#!/usr/bin/env bash
# Makes the release archive and the Python wheel in target/dist.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_build_packages
install_pip

dist=${CARGO_TARGET_DIR:-target}/dist
name=rcuda-$(cargo pkgid rcuda | sed 's/.*[#@]//')-$(uname -m)-linux
rm -rf "$dist"
scripts/stage.sh "$dist/$name"
tar -C "$dist" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@${SOURCE_DATE_EPOCH:-$(date +%s)}" \
  -czf "$dist/$name.tar.gz" "$name"
rm -r "${dist:?}/$name"
python3 -m pip wheel --quiet --no-deps --wheel-dir "$dist" .
ls -lh "$dist"
