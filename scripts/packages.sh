# shellcheck shell=bash
# The Debian packages that demoscope needs, and how to install them. Sourced by ./run and .ci/.

BUILD_PACKAGES=(
  g++ cmake ninja-build pkg-config
  libcli11-dev libfmt-dev libgif-dev liblz4-dev libpng-dev nlohmann-json3-dev zlib1g-dev
  libimgui-dev libstb-dev libglfw3-dev libgl-dev libgl1-mesa-dri python3-glad
  fonts-inter fonts-jetbrains-mono fonts-font-awesome
  open-roms
)
# For the player in an exported page. It is large, so it is installed only when it is needed.
PLAYER_PACKAGES=(emscripten)
PACKAGING_PACKAGES=(dpkg-dev file)
WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev librsvg2-bin icoutils)
TEST_PACKAGES=(
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
  xvfb xauth x11-xkb-utils xdotool xclip imagemagick ffmpeg 64tass acme dasm
  chromium chromium-sandbox nodejs fontconfig fonts-droid-fallback
)
CLANG_PACKAGES=(clang libclang-rt-dev lld)
LINT_PACKAGES=(clang-format clang-tidy eslint node-typescript)

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

install_packages() {
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"$package installed"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing these packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}
