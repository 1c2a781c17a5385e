# shellcheck shell=bash
# scripts/libraries.sh, aimed at Windows. Sourced from the checkout's root.
libraries=$PWD/build-windows/libraries
toolchain=(--toolchain "$PWD/cmake/windows/mingw.cmake" "-DCMAKE_STAGING_PREFIX=$libraries")
compiler=(x86_64-w64-mingw32-gcc-posix)
archiver=x86_64-w64-mingw32-ar
source scripts/libraries.sh
