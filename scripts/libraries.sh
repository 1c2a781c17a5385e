# shellcheck shell=bash
# Builds libraries from Debian's source packages, for a toolchain that Debian has no builds for.
# Before sourcing it, set `libraries` to the folder for them, `toolchain` to the options for CMake,
# and `compiler` and `archiver` to the commands for those that have no CMake files.
sources=$libraries/sources

# Asks the mirrors that this system takes Debian from, and leaves its own lists of them alone.
apt_for_sources() {
  apt-get -qq -o "Dir::Etc::SourceList=$sources/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$sources/lists" -o "Dir::Cache=$sources/cache" \
    -o "APT::Sandbox::User=$(id -un)" "$@"
}

list_sources() {
  mkdir -p "$sources"/{lists/partial,cache}
  # shellcheck disable=SC2016 # These are apt's fields.
  apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u |
    sed 's|^|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] |' >"$sources/sources.list"
  apt_for_sources update
}

# library PACKAGE COMMAND...: runs the command in that source package's folder, unless it has been.
library() {
  local package=$1 folder=$sources/$1
  [[ ! -f $folder/installed ]] || return 0
  echo "Building $package."
  [[ -n ${sources_listed-} ]] || list_sources
  sources_listed=yes
  rm -rf "$folder"
  mkdir -p "$folder" "$libraries"/{include,lib/pkgconfig}
  (
    cd "$folder"
    apt_for_sources source "$package"
    cd ./*/
    "${@:2}"
  ) >"$folder/log"
  touch "$folder/installed"
}

# configure SOURCE_FOLDER BUILD_FOLDER OPTIONS...
configure() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -Wno-dev -Wno-deprecated --no-warn-unused-cli \
    -DCMAKE_BUILD_TYPE=Release "${toolchain[@]}" "${@:3}"
}

# with_cmake FOLDER OPTIONS...
with_cmake() {
  configure "$1" ../build "-DCMAKE_INSTALL_PREFIX=$libraries" -DCMAKE_INSTALL_LIBDIR=lib \
    -DBUILD_SHARED_LIBS=OFF "${@:2}"
  cmake --build ../build --target install
}

# with_compiler NAME SOURCE...
with_compiler() {
  printf '%s\0' "${@:2}" | xargs -0 -n 1 -P "$(nproc)" "${compiler[@]}" -O2 -DNDEBUG -I. -I"$libraries/include" -c
  "$archiver" rcs "$libraries/lib/lib$1.a" ./*.o
}

# imgui [SYSTEM_LIBRARY...]
imgui() {
  with_compiler imgui imgui{,_draw,_tables,_widgets}.cpp misc/cpp/*.cpp backends/imgui_impl_{glfw,opengl3}.cpp
  install -D -t "$libraries/include/imgui" ./*.h misc/cpp/*.h backends/imgui_impl_{glfw,opengl3}.h
  printf '%s\n' 'Name: imgui' 'Description:' 'Version:' "Cflags: -I${libraries// /\\ }/include/imgui" \
    "Libs: -L${libraries// /\\ }/lib -limgui $*" >"$libraries/lib/pkgconfig/imgui.pc"
}

test_libraries() {
  library googletest with_cmake .
  library rapidcheck with_cmake . -DRC_INSTALL_ALL_EXTRAS=ON
}
