#!/usr/bin/env bash
# Installs the archive and the wheel that package.sh made, and the latest commit through cargo, and uses each outside
# the checkout. The first two run with LLVM's files hidden. With --no-cargo, the third is skipped.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages python3-venv
checkout=$PWD
dist=$(realpath "${CARGO_TARGET_DIR:-target}/dist")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$checkout"/{python/test_rcuda.py,test/clients/calls.c} .
echo 'extern "C" __global__ void wave(float *x) { x[threadIdx.x] = tgammaf(x[threadIdx.x]); }' >k.cu

# Runs a command in a mount namespace of its own, where LLVM's and libclc's files are empty.
without_llvm() {
  # shellcheck disable=SC2016
  unshare --map-root-user --mount bash -ec '
    shopt -s nullglob
    for folder in /usr/lib/llvm-*/ /usr/lib/clc*/; do mount -t tmpfs none "$folder"; done
    for file in /usr/lib/*/lib{LLVM,clang}*; do [[ -L $file ]] || mount --bind /dev/null "$file"; done
    exec "$@"' - "$@"
}

# The arguments run the command.
compile_for_each_target() {
  rm -f k.ptx k.hsaco k.spv
  "$@" -arch=sm_90 k.cu
  "$@" -arch=gfx942 k.cu
  "$@" -target spirv64 k.cu
  grep -q '^.visible .entry wave(' k.ptx
  readelf --dyn-syms k.hsaco | grep -q wave.kd
  [[ $(od -An -N4 -tx4 k.spv) == ' 07230203' ]]
}

mkdir archive
tar -xzf "$dist"/*.tar.gz -C archive --strip-components=1
compile_for_each_target without_llvm archive/bin/rcuda
cc calls.c -Iarchive/include -Larchive/lib -lnvrtc -pthread -o calls
LD_LIBRARY_PATH=archive/lib without_llvm ./calls >/dev/null
echo "The archive works."

python3 -m venv venv
venv/bin/pip install --quiet --no-index "$dist"/*.whl
compile_for_each_target without_llvm venv/bin/rcuda
without_llvm venv/bin/python test_rcuda.py
LD_PRELOAD=$(venv/bin/python -c 'import rcuda; print(rcuda.nvrtc_path())') ./calls >/dev/null
echo "The wheel works."

if [[ ${1:-} != --no-cargo ]]; then
  cargo install --quiet --locked --root cargo --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" rcuda
  compile_for_each_target cargo/bin/rcuda
  echo "cargo install works."
fi
