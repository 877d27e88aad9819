# Zig cannot link a bundle for macOS, where a library serves as well.
set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -shared)
