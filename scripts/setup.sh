# shellcheck shell=bash
# Shared by scripts/run and scripts/test: installs whatever is missing, and nothing otherwise.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv

fail() {
  echo "companion: $*" >&2
  exit 1
}

install_debian_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing system packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "As root, run: apt-get install ${missing[*]}"
    echo "This needs administrator rights, so it uses sudo. Nothing else does."
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq || echo "The package lists could not be updated; trying anyway."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
    fail "Could not install ${missing[*]}. Check the connection, then try again."
}

install_brew_packages() {
  local package
  command -v brew >/dev/null || fail "Install Homebrew from https://brew.sh, then try again."
  for package in "$@"; do
    [[ -d $(brew --prefix)/opt/$package ]] || brew install "$package"
  done
}

# The first Python of 3.11 or later that can make a virtual environment.
find_python() {
  local candidate
  for candidate in ${COMPANION_PYTHON:-python3 python3.13 python3.12 python3.11 /usr/bin/python3}; do
    if "$candidate" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  return 1
}

install_system_packages() {
  if [[ $(uname) == Darwin ]]; then
    install_brew_packages espeak-ng flite portaudio speexdsp zbar
    [[ -d $(brew --prefix)/Caskroom/font-noto-color-emoji ]] ||
      brew install --cask font-noto-color-emoji || echo "The countries will have no flags."
    find_python >/dev/null || install_brew_packages python@3.12
  elif command -v apt-get >/dev/null; then
    [[ $(dpkg --print-architecture) =~ 64$ ]] ||
      fail "Companion needs a 64-bit system. On a Raspberry Pi, install the 64-bit Raspberry Pi OS."
    local zbar=libzbar0
    # Newer releases renamed the package; the old name still installs it.
    if dpkg-query -s libzbar0t64 >/dev/null 2>&1; then zbar=libzbar0t64; fi
    local packages=(espeak-ng flite libportaudio2 libspeexdsp1 libatomic1 "$zbar")
    packages+=(fonts-noto-core fonts-wqy-microhei) # for printing names in any script
    packages+=(fonts-noto-color-emoji)             # for the countries' flags
    [[ $1 == run ]] || packages+=(libegl1 libgl1)  # Skia, which draws the art, links to them
    [[ $1 != test ]] || packages+=(chromium faketime libasound2-plugins pulseaudio pulseaudio-utils systemd)
    [[ -x $VENV/bin/python ]] || find_python >/dev/null || packages+=(python3 python3-venv)
    install_debian_packages "${packages[@]}"
  elif [[ ! -d $VENV ]]; then
    echo "No apt or Homebrew here. Install espeak-ng, flite, PortAudio, SpeexDSP and ZBar yourself."
  fi
}

install_python_packages() {
  local extra=$1 python stamp wanted
  stamp=$VENV/.installed-$extra
  wanted="$ROOT $(cksum <"$ROOT/pyproject.toml")"
  if [[ $(cat "$VENV/.folder" 2>/dev/null) != "$ROOT" ]] || ! "$VENV/bin/python" -c '' 2>/dev/null; then
    python=$(find_python) || fail "Python 3.11 or later is needed. Install it, then try again."
    "$python" -m venv --clear "$VENV"
    echo "$ROOT" >"$VENV/.folder"
  fi
  [[ $(cat "$stamp" 2>/dev/null) != "$wanted" ]] || return 0
  echo "Installing Python packages into .venv. This takes a minute or two, once."
  local target=$ROOT
  [[ $extra == run ]] || target+="[$extra]"
  "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$target" ||
    fail "Could not install the Python packages. Check the connection, then try again."
  echo "$wanted" | tee "$stamp" >"$VENV/.installed-run"
}

# Takes "run", "test" or "art". Leaves stdin and stdout alone: they belong to the program.
set_up() {
  {
    install_system_packages "$1"
    install_python_packages "$1"
    [[ -z ${COMPANION_PIPER:-} ]] || install_python_packages piper
  } </dev/null >&2
  if [[ $(uname) == Darwin ]]; then
    # pyzbar does not look in Homebrew's folder on Apple silicon.
    DYLD_FALLBACK_LIBRARY_PATH=$(brew --prefix)/lib:/usr/local/lib:/usr/lib
    export DYLD_FALLBACK_LIBRARY_PATH
  fi
}
