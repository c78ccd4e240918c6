# shellcheck shell=bash
# Shared by the scripts: installs whatever is missing, and nothing otherwise.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv
# What the program itself needs of Debian, apart from ZBar, whose package has two names.
DEBIAN_PACKAGES=(
  espeak-ng flite libportaudio2 libspeexdsp1 libatomic1
  fonts-noto-core fonts-wqy-microhei # for printing names in any script
  fonts-noto-color-emoji             # for the countries' flags
)

export HOMEBREW_NO_ANALYTICS=1 # or Homebrew reports each package that it installs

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

# PocketSphinx has no wheel for Python 3.14.
is_usable_python() {
  "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
}

# The first usable Python that can make a virtual environment.
find_python() {
  local candidate candidates=(python3 python3.13 python3.12 python3.11 /usr/bin/python3)
  [[ -z ${COMPANION_PYTHON:-} ]] || candidates=("$COMPANION_PYTHON")
  for candidate in "${candidates[@]}"; do
    if is_usable_python "$candidate" && "$candidate" -c 'import ensurepip' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  return 1
}

explain_missing_python() {
  local python=${COMPANION_PYTHON:-python3}
  fail "Python 3.11, 3.12 or 3.13 is needed, with its venv module: PocketSphinx has no package for" \
    "a later one. $python is $("$python" --version 2>/dev/null || echo missing). Install one, as with" \
    "'uv python install 3.13', and if it is not on the PATH, set COMPANION_PYTHON to it."
}

# Takes what pip printed.
explain_pip_failure() {
  echo "$1"
  case $1 in
  *"No space left"*) fail "The disk is too full for the Python packages. Make room, then try again." ;;
  *"Retrying ("* | *"timed out"* | *"Could not fetch URL"*)
    fail "Could not download the Python packages. Check the connection, then try again."
    ;;
  *)
    fail "Could not install the Python packages, for the reason above. One may not be made for" \
      "$("$VENV/bin/python" --version) on $(uname -sm): set COMPANION_PYTHON to try another Python."
    ;;
  esac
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
    local packages=("${DEBIAN_PACKAGES[@]}" "$zbar")
    [[ $1 == run ]] || packages+=(libegl1 libgl1) # Skia, which draws the art, links to them
    [[ $1 != test ]] ||
      packages+=(chromium faketime libasound2-plugins pulseaudio pulseaudio-utils strace systemd)
    # ALSA's way to either server. pipewire-alsa would make apt remove Raspberry Pi OS's desktop.
    if command -v pipewire-pulse pulseaudio >/dev/null; then packages+=(libasound2-plugins); fi
    is_usable_python "$VENV/bin/python" || find_python >/dev/null || packages+=(python3 python3-venv)
    install_debian_packages "${packages[@]}"
  elif [[ ! -d $VENV ]]; then
    echo "No apt or Homebrew here. Install espeak-ng, flite, PortAudio, SpeexDSP and ZBar yourself."
  fi
}

# pip chooses no version, and builds only with the locked tools.
pip_install() {
  local printed
  printed=$(PATH=$VENV/bin:$PATH "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check \
    --no-deps --use-pep517 --no-build-isolation "$@" 2>&1) || explain_pip_failure "$printed"
}

# Takes the name of a file in lock/. Extras that were installed earlier follow the lock too.
install_python_packages() {
  local python wanted lock name stale=() locks=()
  if [[ $(cat "$VENV/.folder" 2>/dev/null) != "$ROOT" ]] || ! is_usable_python "$VENV/bin/python"; then
    python=$(find_python) || explain_missing_python
    "$python" -m venv --clear "$VENV"
    echo "$ROOT" >"$VENV/.folder"
  fi
  wanted=$(cat "$ROOT/pyproject.toml" "$ROOT"/lock/*.txt | cksum)
  for lock in "$ROOT"/lock/*.txt; do
    name=${lock##*/} && name=${name%.txt}
    [[ $name == run || $name == "$1" || -f $VENV/.installed-$name ]] || continue
    [[ $(cat "$VENV/.installed-$name" 2>/dev/null) != "$wanted" ]] || continue
    stale+=("$VENV/.installed-$name") locks+=(--requirement "$lock")
  done
  ((${#stale[@]})) || return 0
  echo "Installing Python packages into .venv. This takes a minute or two, once."
  pip_install --require-hashes --requirement "$ROOT/lock/build.txt"
  # Raspberry Pi OS offers its own wheels of these two, whose hashes the lock cannot have.
  pip_install --require-hashes --no-binary docopt,srt "${locks[@]}"
  pip_install --editable "$ROOT"
  echo "$wanted" | tee "${stale[@]}" >/dev/null
}

# Only those who check the page's scripts need Node.
install_page_checkers() {
  local folder=$ROOT/scripts/page
  if ! command -v npm >/dev/null; then
    if [[ $(uname) == Darwin ]]; then
      install_brew_packages node
    else
      command -v apt-get >/dev/null || fail "Install Node.js 18 or later, with npm, then try again."
      install_debian_packages nodejs npm
    fi
  fi
  cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed" && return
  (cd "$folder" && npm ci --include=dev) ||
    fail "Could not install the page's checkers. Check the connection, then try again."
  cp "$folder/package-lock.json" "$folder/node_modules/.installed"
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
