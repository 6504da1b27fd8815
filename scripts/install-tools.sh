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

readonly NVRTC_CLIENTS=(cuda-bindings==13.5.1 cuda-core==1.3.1 cuda-pathfinder==1.10.2 numpy==2.4.6 tinygrad==0.14.0)

install_python() {
  install_wheels "$1/result" --no-deps "${@:2}"
}

install_toolkit() {
  install_wheels "$1/wheels" --no-deps "${TOOLKIT[@]}"
  mv "$1/wheels/nvidia/cu13" "$1/result"
}

# nvcc and Clang need these for ggml.
install_cublas_headers() {
  install_wheels "$1/wheels" --no-deps nvidia-cublas==13.11.0.59
  mv "$1/wheels/nvidia/cu13/include" "$1/result"
}

# Usage: install_conda FOLDER ARGUMENTS...
install_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is not on the PATH. The tests need it to install ${*:2} from conda-forge." >&2
    exit 1
  fi
  # Some files hold the path of the installation, which must be the one that it is moved to.
  micromamba create --yes --quiet --override-channels --channel conda-forge \
    --prefix "$PWD/$1/result" --relocate-prefix "$(realpath "${1%.partial}")" "${@:2}"
}

# Usage: install_crate FOLDER NAME VERSION [PART]
install_crate() {
  local folder=$1 name=$2 version=$3 part=${4:-}
  # Outside the workspace, `cargo info` downloads the crate and none of its dependencies.
  (cd / && cargo info --quiet "$name@$version" >/dev/null)
  local archives=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"$name-$version.crate")
  tar -xzf "${archives[0]}" -C "$folder"
  mv "$folder/$name-$version/$part" "$folder/result"
}

# Usage: unpack_debian FOLDER PACKAGE=VERSION ROOT PATHS...
# Keeps these paths under the package's ROOT, and installs nothing.
unpack_debian() {
  local folder=$1 package=$2 root=$3 paths=("${@:4}")
  apt-cache show "$package" >/dev/null 2>&1 || update_packages
  (cd "$folder" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package")
  mkdir "$folder/result"
  dpkg-deb --fsys-tarfile "$folder"/*.deb | tar -x -C "$folder/result" --transform "s|^./$root|.|" "${paths[@]/#/./$root/}"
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
install_packages clang-22 cmake csmith lld-22 llvm-22-tools make ninja-build time
provide cuda install_toolkit
provide python install_python "${NVRTC_CLIENTS[@]}"
provide opencl install_conda "${OPENCL[@]}"
provide corpora/dfdx install_crate dfdx 0.13.0
provide corpora/candle install_crate candle-kernels 0.11.1
provide corpora/ggml install_crate llama-cpp-sys-2 0.1.161 llama.cpp/ggml
provide corpora/piglit unpack_debian piglit=0~git20220119-124bca3c9-1 "usr/lib/$(uname -m)-linux-gnu/piglit" \
  tests/cl generated_tests/cl
provide corpora/darktable unpack_debian darktable=4.2.1-4 usr/share/darktable/kernels ""
provide corpora/hashcat unpack_debian hashcat-data=6.2.6+ds1-1 usr/share/hashcat/OpenCL ""
if [[ ${1:-} == --benchmark ]]; then
  provide cublas install_cublas_headers
  # The built-in functions that Clang links for AMD devices.
  provide rocm install_conda --no-deps rocm-device-libs=6.4.3
fi
