#!/usr/bin/env bash
# Installs what the tests and the benchmark need beyond the build: other compilers, validators and real kernels.
# Debian's packages go to the system, and the rest, at pinned versions, to .tools/. The product uses none of them.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Clang's CUDA headers include cuRAND's.
readonly TOOLKIT=(
  nvidia-cuda-cccl==13.3.5.0.6
  nvidia-cuda-crt==13.5.79
  nvidia-cuda-nvcc==13.5.79.post1
  nvidia-cuda-nvdisasm==13.5.76
  nvidia-cuda-nvrtc==13.5.79
  nvidia-cuda-runtime==13.5.76
  nvidia-curand==10.4.5.76
  nvidia-nvvm==13.5.79
)

# A validator of SPIR-V, and a runtime that executes it on the CPU.
readonly OPENCL=(intel-opencl-rt=2026.2.0 spirv-tools=2026.4)

install_toolkit() {
  python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --no-deps --only-binary :all: --target "$1/wheels" "${TOOLKIT[@]}"
  mv "$1/wheels/nvidia/cu13" "$1/result"
}

install_opencl() {
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is not on the PATH. The tests need it to install ${OPENCL[*]} from conda-forge." >&2
    exit 1
  fi
  # Some files hold the path of the installation, which must be the one that it is moved to.
  micromamba create --yes --quiet --override-channels --channel conda-forge \
    --prefix "$PWD/$1/result" --relocate-prefix "$(realpath .tools)/opencl" "${OPENCL[@]}"
}

install_crate() {
  local folder=$1 name=$2 version=$3
  # Outside the workspace, `cargo info` downloads the crate and none of its dependencies.
  (cd / && cargo info --quiet "$name@$version" >/dev/null)
  local archives=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"$name-$version.crate")
  mkdir "$folder/result"
  tar -xzf "${archives[0]}" -C "$folder/result" --strip-components=1
}

# Usage: provide DESTINATION INSTALLER ARGUMENTS...
# The installer makes `result` in the folder it is given, so an interrupted run leaves no half of a tool.
provide() {
  local destination=.tools/$1 installer=$2
  [[ -e $destination ]] && return
  echo "Installing $destination"
  rm -rf "$destination.partial"
  mkdir -p "$destination.partial"
  "$installer" "$destination.partial" "${@:3}"
  mv "$destination.partial/result" "$destination"
  rm -rf "$destination.partial"
}

install_build_packages
install_packages clang-22 csmith lld-22 llvm-22-tools make time
provide cuda install_toolkit
provide opencl install_opencl
provide corpora/dfdx install_crate dfdx 0.13.0
