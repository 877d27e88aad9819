cmake_minimum_required(VERSION 3.20...4.0)
if(BOARDSIM_ZIG_TARGET)
  include(cmake/zig.cmake)
endif()
project(boardsim LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(BOARDSIM_WERROR "Treat compiler warnings as errors" OFF)
option(BOARDSIM_PORTABLE_ONLY "Leave out the AVX2 and AVX-512 builds" OFF)
option(BOARDSIM_FOR_EVERY_CPU "Build all levels in full, as for a wheel that others will use" OFF)
set(BOARDSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

find_package(Threads REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

include_directories(cpp python/boardsim/include)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${BOARDSIM_WERROR}>:-Werror>)
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
# A fit and a solution must come out the same on every CPU, with or without a fused multiply-add.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
if(BOARDSIM_SANITIZE)
  add_compile_options(-fsanitize=${BOARDSIM_SANITIZE} -fno-sanitize-recover=all -Og -g1 -UNDEBUG
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BOARDSIM_SANITIZE})
endif()

file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
file(GLOB shared_sources CONFIGURE_DEPENDS cpp/core/*.cpp cpp/engine/*.cpp)
file(GLOB learning_sources CONFIGURE_DEPENDS cpp/learning/*.cpp)
file(GLOB_RECURSE kit_sources CONFIGURE_DEPENDS cpp/kit/*.cpp)
file(GLOB_RECURSE game_sources CONFIGURE_DEPENDS cpp/games/*.cpp)

# Each target is compiled as one unit, since half of a small unit's time goes to its headers.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(shared OBJECT ${shared_sources})

add_library(bindings OBJECT ${binding_sources})
# The bindings gain nothing from more, and would take the longest to compile.
if(NOT BOARDSIM_SANITIZE)
  target_compile_options(bindings PRIVATE -O1)
endif()
target_link_libraries(bindings PRIVATE pybind11::headers Python::Module)

Python_add_library(_core MODULE WITH_SOABI)
target_link_libraries(_core PRIVATE bindings shared Threads::Threads)

# Each level has its own namespace. Inline functions outside it, such as the standard library's,
# exist in several copies, and the linker keeps the first. So levels must be added slowest first.
function(configure_level name level)
  target_compile_definitions(${name} PRIVATE BOARDSIM_LEVEL=${level})
  target_compile_options(${name} PRIVATE ${ARGN})
  # In a unit this large, GCC would otherwise stop inlining even the smallest functions.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=large-unit-insns=300000>)
  # GCC would copy a state with `rep movs`, which AMD's CPUs are slow to start.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${name} PRIVATE -mstringop-strategy=libcall)
  endif()
  target_link_libraries(_core PRIVATE ${name})
endfunction()

function(add_level name)
  add_library(${name} OBJECT ${game_sources} ${learning_sources})
  configure_level(${name} ${name} ${ARGN})
  target_compile_definitions(shared PRIVATE BOARDSIM_HAS_${name})
endfunction()

# Packing single numbers into a register delays them: a stream's words, or the scores of a lane.
file(GLOB kernel_sources CONFIGURE_DEPENDS cpp/games/*/simd/*.cpp)
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
# A designer's game spends its time in the designer's own code, so one level is enough.
add_library(kit OBJECT ${kit_sources})
configure_level(kit portable -fno-tree-slp-vectorize)
add_level(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT BOARDSIM_PORTABLE_ONLY)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_level(avx2 ${avx2_flags})
  # If the CPU cannot be asked, both stay unset, and everything is built.
  if(NOT BOARDSIM_FOR_EVERY_CPU AND NOT CMAKE_CROSSCOMPILING AND NOT BOARDSIM_SANITIZE)
    include(CheckCXXSourceRuns)
    check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx2\"); }" has_avx2)
    check_cxx_source_runs("int main() { return !!__builtin_cpu_supports(\"avx512f\"); }" lacks_avx512)
  endif()
  if(NOT lacks_avx512)
    add_level(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  endif()
  # This CPU will play the portable level only when it is told to.
  if(has_avx2)
    target_compile_options(portable PRIVATE -O1)
  endif()
endif()

install(TARGETS _core LIBRARY DESTINATION boardsim)
