# shellcheck shell=bash
# Shared by scripts/check-wheels and scripts/check-pi: what a Raspberry Pi would install.

# Raspberry Pi OS Bookworm has Python 3.11 and glibc 2.36; Trixie has 3.13 and a newer glibc.
FOR_PI=(--python "$VENV/bin/python" --python-platform aarch64-manylinux_2_36 --only-binary :all:)

# Takes a version of Python, a folder, and more options for uv. Lists the wheels in FOLDER/VERSION.txt.
resolve_for_pi() {
  local version=$1 folder=$2 wheel pip=("$VENV/bin/python" -m pip --quiet --disable-pip-version-check)
  shift 2
  [[ -x $folder/uv/bin/uv ]] || "${pip[@]}" install --target "$folder/uv" uv
  # vosk needs srt and num2words needs docopt, and neither publishes a wheel. They must be pure Python.
  [[ -d $folder/wheels ]] || "${pip[@]}" wheel --no-deps --wheel-dir "$folder/wheels" srt docopt
  for wheel in "$folder"/wheels/*.whl; do
    [[ $wheel == *-none-any.whl ]] || fail "${wheel##*/} holds compiled code."
  done
  "$folder/uv/bin/uv" pip compile --quiet --no-cache --no-header --no-annotate --upgrade \
    "${FOR_PI[@]}" --python-version "$version" --find-links "$folder/wheels" "$@" \
    --output-file "$folder/$version.txt" "$ROOT/pyproject.toml" >/dev/null
}
