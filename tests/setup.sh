# Sourced by the run scripts: makes .venv and enters it.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if ! cmp -s tests/requirements.txt .venv/requirements.txt; then
  python3 -m venv .venv
  .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
    -r tests/requirements.txt
  cp tests/requirements.txt .venv/
fi
PATH="$PWD/.venv/bin:$PATH"
unset PYTHONDONTWRITEBYTECODE # or every process would compile all that it imports
