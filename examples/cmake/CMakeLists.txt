# Compiles a kernel for two processors. Editing a header that it includes compiles it again.
#
#     cmake -S examples/cmake -B build -G Ninja && cmake --build build

cmake_minimum_required(VERSION 3.20)
project(kernels LANGUAGES NONE)

find_program(RCUDA rcuda REQUIRED)

# Makes `output` from `source` in the build folder. Further arguments go to rcuda.
function(rcuda_compile output source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${RCUDA}" ${ARGN} "${source}" -o "${output}" -MD -MF "${output}.d"
    DEPENDS "${source}" "${RCUDA}"
    DEPFILE "${output}.d"
    VERBATIM)
endfunction()

rcuda_compile(scale.ptx scale.cu -arch=sm_80)
rcuda_compile(scale.hsaco scale.cu -arch=gfx942)
add_custom_target(kernels ALL DEPENDS scale.ptx scale.hsaco)
