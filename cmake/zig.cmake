# Compiles with the Clang that pip's ziglang brings, so that Windows needs nothing but Python.
# Microsoft's compiler lacks the vector types of the kernels, and GCC misaligns them there.
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c "import ziglang; print(*ziglang.__path__, end='')"
  OUTPUT_VARIABLE zig_folder COMMAND_ERROR_IS_FATAL ANY)
find_program(ZIG zig HINTS "${zig_folder}" NO_DEFAULT_PATH NO_CACHE REQUIRED)
# Without a target, all levels would be compiled for the CPU that builds them.
set(CMAKE_CXX_COMPILER "${ZIG}" c++ -target ${BOARDSIM_ZIG_TARGET})
