# Sourced by the scripts that need Chromium, after setup.sh.
debian_install() {
  echo "Installing Debian's packages: $*"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

has_chromium() {
  python -c '
from playwright.sync_api import sync_playwright
from tools.browsing import chromium_path
with sync_playwright() as playwright:
    found = chromium_path(playwright)
raise SystemExit(not found)'
}

if ! has_chromium; then
  echo "No Chromium on PATH or in DICECALL_CHROMIUM. Trying Playwright's download."
  if ! playwright install --no-shell chromium; then
    if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
      echo "That failed. Install Chromium, or set DICECALL_CHROMIUM to its path." >&2
      exit 1
    fi
    debian_install chromium
  fi
fi
