#!/bin/bash
# browser.sh find|install|update|uninstall. It removes only what it fetched itself.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
load_names
own=$INSTALL/browser
apparmor=/etc/apparmor.d/secure-browser-$AGENT_USER

# A snap or Flatpak cannot run as our users. Ubuntu's "chromium-browser" is a script that starts one.
usable() {
  [[ -x $1 ]] && root_only "$1" && [[ $(readlink -f "$1") != *@(snap|flatpak)* ]] &&
    ! grep -qIE '/snap/|snap run|flatpak run' "$1"
}

find_browser() {
  local path
  for path in "$BROWSER" /usr/{local/,}bin/{chromium,chromium-browser,google-chrome-stable,google-chrome} \
    /opt/google/chrome/chrome "$own"/chromium-*/*/chrome; do
    if usable "$path"; then
      BROWSER=$path
      return
    fi
  done
  BROWSER=
}

fetch() {
  mkdir -p "$own"
  ! has apt-get || apt-get update -qq >&2 || true
  if apt_offers chromium; then
    apt_install chromium fonts-liberation
    touch "$own/from-apt"
  else
    say "Downloading Playwright's build of Chromium"
    PLAYWRIGHT_BROWSERS_PATH=$own "$INSTALL/driver/node" "$INSTALL/driver/package/cli.js" install --with-deps --no-shell chromium >&2 ||
      die "the download failed; install Chromium or Google Chrome (not a snap), then run: sudo secure-browser browser install"
    chown -R root:root "$own"
    chmod -R u=rwX,go=rX "$own"
  fi
}

# Ubuntu lets only programs with a profile create the namespaces that the sandbox is made of.
allow_sandbox() {
  local program
  [[ $BROWSER && $(cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns 2>/dev/null) == 1 ]] || return 0
  program=$(readlink -f "$BROWSER")
  [[ $program != /opt/google/chrome/* ]] || return 0
  [[ $program != /usr/bin/chromium ]] || program=/usr/lib/chromium/chromium
  mkdir -p /etc/apparmor.d
  printf 'abi <abi/4.0>,\nprofile %s "%s" flags=(unconfined) {\n  userns,\n}\n' "${apparmor##*/}" "$program" >"$apparmor"
  apparmor_parser -r "$apparmor" || say "The AppArmor profile $apparmor is not loaded; load it on the host."
}

case ${1:-} in
  find) ;;
  install)
    find_browser
    [[ $BROWSER ]] || fetch
    ;;
  update)
    [[ -d $own ]] || die "secure-browser did not fetch this browser; update it as you installed it"
    fetch
    ;;
  uninstall)
    [[ -d $own ]] || die "secure-browser did not fetch this browser, so it leaves it alone"
    [[ ! -e $own/from-apt ]] || DEBIAN_FRONTEND=noninteractive apt-get remove -y -qq chromium >&2
    rm -rf "$own" "$apparmor"
    ;;
  *) wrong_call "browser.sh find|install|update|uninstall" ;;
esac
find_browser
allow_sandbox
save_names
