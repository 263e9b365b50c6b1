# shellcheck shell=bash disable=SC2034
# What the set-up scripts share.
set -euo pipefail
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:$PATH
# sudo leaves these to the caller.
umask 022
unset LANGUAGE "${!LC_@}"
export LANG=C.UTF-8

# The tree that this script lies in: a checkout, an unpacked tarball or the install itself.
TREE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# What an upgrade replaces. Everything else in the install directory is the user's.
PRODUCT=(secure-browser.jar lib driver server bin setup claude share
  hooks/guard-playwright hooks/browser-tools sites.d/README.md sites.d/site.schema.json sites.d/site.json.template)

say() { echo "$*" >&2; }
die() { say "secure-browser: $*" && exit 1; }
wrong_call() { say "usage: $*" && exit 2; }
require_root() { ((EUID == 0)) || die "this needs root; run it again with sudo in front"; }
has() { command -v "$1" >/dev/null; }

# Fetches the package lists, once a run. It fails if any of them may be out of date.
apt_refresh() {
  [[ ${refreshed:-} ]] || { has apt-get && apt-get update -qq -o APT::Update::Error-Mode=any >&2 && refreshed=1; }
}

apt_install() {
  has apt-get || die "install these first: $*"
  say "Installing $*"
  apt_refresh || say "apt-get update failed; trying with the package lists at hand"
  # On a new machine, the automatic upgrades often hold the lock.
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}

# Whether APT has a real package of that name. Ubuntu's browsers are stubs that install a snap.
apt_offers() {
  [[ $(apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]] &&
    ! apt-cache show --no-all-versions "$1" | grep -E '^Version: .*snap[0-9]|Depends:.* (snapd|chromium-browser)([ ,]|$)' >/dev/null
}

# need PROGRAM:PACKAGE...
need() {
  local pair missing=()
  for pair; do has "${pair%:*}" || missing+=("${pair#*:}"); done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
}

# Through this module our browsers trust the system's CAs.
has_trust_module() {
  compgen -G '/usr/lib/*/pkcs11/p11-kit-trust.so' >/dev/null || compgen -G '/usr/lib*/pkcs11/p11-kit-trust.so' >/dev/null
}

# Whether only root can change a path, or any directory above it.
root_only() {
  local path
  path=$(readlink -f "$1") || return
  while :; do
    [[ ! -e $path || -z $(find "$path" -maxdepth 0 \( ! -uid 0 -o -perm /022 \)) ]] || return
    [[ $path != / ]] || return 0
    path=$(dirname "$path")
  done
}

SYSTEM_BROWSERS=(/usr/{local/,}bin/{chromium,chromium-browser,google-chrome-stable,google-chrome} /opt/google/chrome/chrome)

# Prints the version of a browser that our users can run, and fails for anything else. They cannot run a
# snap or Flatpak, and Ubuntu's "chromium-browser" is a script that starts one.
browser_version() {
  local said
  [[ -x $1 && $(readlink -f "$1") != */@(snap|snapd|flatpak)?(/*) ]] && root_only "$1" &&
    ! grep -qIE '/snap/|snap run|flatpak run' "$1" &&
    said=$(cd / && runuser -u nobody -- timeout 60 "$1" --version 2>/dev/null </dev/null) &&
    [[ $said != *\ snap* && $said =~ [0-9]+(\.[0-9]+){3} ]] && echo "${BASH_REMATCH[0]}"
}

# Prints the first of the paths that is such a browser.
first_browser() {
  local path
  for path; do
    ! browser_version "$path" >/dev/null || { echo "$path" && return; }
  done
  return 1
}

# find_java java|javac prints the path of a Java 17 or later that only root can change.
find_java() {
  local path
  for path in "/usr/bin/$1" /usr/lib/jvm/*/bin/"$1"; do
    if [[ -x $path ]] && root_only "$path" && "$path" --version 2>/dev/null | grep -E '^[a-z]+ (1[7-9]|[2-9][0-9])' >/dev/null; then
      echo "$path"
      return
    fi
  done
  return 1
}

need_java() { # java|javac
  local kind=jre version
  ! find_java "$1" >/dev/null || return 0
  [[ $1 == java ]] || kind=jdk
  apt_refresh || true
  for version in 17 21 25; do
    if apt_offers "openjdk-$version-$kind-headless"; then
      apt_install "openjdk-$version-$kind-headless"
      return
    fi
  done
  die "install a JDK, version 17 or later, first"
}

# Sets the names: from the environment, else from the last install, else the defaults.
load_names() {
  local name
  INSTALL=${SECURE_BROWSER_INSTALL:-/opt/secure-browser}
  [[ -n ${SECURE_BROWSER_INSTALL:-} || ! -f $TREE/install.env ]] || INSTALL=$TREE
  INSTALL=${INSTALL%/}
  root_only "$INSTALL" || die "someone other than root can change $INSTALL or a directory above it; choose another SECURE_BROWSER_INSTALL"
  AGENT_USER=pwagent LOGIN_USER='' GATE_USER='' BROWSER_USER=pwbrowser
  GROUP=browseragent EXCHANGE=/srv/secure-browser-exchange
  AGENT_HOME='' LOGIN_HOME='' GATE_HOME='' BROWSER='' BROWSER_SANDBOX=on JAVA=''
  # shellcheck source=/dev/null
  [[ ! -f $INSTALL/install.env ]] || . "$INSTALL/install.env"
  AGENT_USER=${SECURE_BROWSER_AGENT_USER:-$AGENT_USER}
  # Two installs on one machine differ in their secrets user, and must not share the others.
  local stem=pw
  [[ $AGENT_USER == pwagent ]] || stem=${AGENT_USER:0:26}-
  LOGIN_USER=${SECURE_BROWSER_LOGIN_USER:-${LOGIN_USER:-${stem}login}}
  GATE_USER=${SECURE_BROWSER_GATE_USER:-${GATE_USER:-${stem}gate}}
  BROWSER_USER=${SECURE_BROWSER_BROWSER_USER:-$BROWSER_USER}
  GROUP=${SECURE_BROWSER_GROUP:-$GROUP}
  EXCHANGE=${SECURE_BROWSER_EXCHANGE:-$EXCHANGE}
  EXCHANGE=${EXCHANGE%/}
  OWN_USERS=("$AGENT_USER" "$LOGIN_USER" "$GATE_USER" "$BROWSER_USER")
  # They are written into sudo rules and scripts.
  for name in "${OWN_USERS[@]}" "$GROUP"; do
    [[ $name =~ ^[a-z_][a-z0-9_-]{0,31}$ ]] || die "'$name' is no user or group name; use up to 32 small letters, digits, - and _"
  done
  for name in "$INSTALL" "$EXCHANGE"; do
    [[ $name =~ ^(/[A-Za-z0-9_][A-Za-z0-9_.-]*){2,}$ ]] || die "'$name' is no usable directory; give an absolute path, two levels deep, of letters, digits and - _ ."
  done
  [[ -z $(printf '%s\n' "${OWN_USERS[@]}" "$GROUP" | sort | uniq -d) ]] ||
    die "the secrets user, the login user, the gate user, the browser user and the group need five different names"
}

# Installers take turns, since a JDK update starts one too. The lock lasts until descriptor 9 is closed.
lock_install() {
  (umask 077 && touch "$INSTALL/.lock")
  exec 9<"$INSTALL/.lock"
  flock 9
}

save_names() {
  local name
  for name in AGENT_USER LOGIN_USER GATE_USER BROWSER_USER GROUP EXCHANGE AGENT_HOME LOGIN_HOME GATE_HOME BROWSER BROWSER_SANDBOX JAVA; do
    echo "$name=${!name}"
  done >"$INSTALL/.install.env"
  mv "$INSTALL/.install.env" "$INSTALL/install.env"
}
