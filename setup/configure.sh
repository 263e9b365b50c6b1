#!/bin/bash
# Sets up the system around the installed files. The installer and the package both end here.
# shellcheck disable=SC2034 # save_names reads the variables.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
load_names
case ${1:-} in
  --no-browser-sandbox) BROWSER_SANDBOX=off ;;
  --browser-sandbox) BROWSER_SANDBOX=on ;;
  '') ;;
  *) wrong_call "configure.sh [--no-browser-sandbox | --browser-sandbox]" ;;
esac

add_user() { # NAME HOME
  if ! id -u "$1" &>/dev/null; then
    useradd --system --user-group --comment secure-browser --home-dir "$2" --shell /usr/sbin/nologin "$1"
  elif [[ $(getent passwd "$1" | cut -d: -f5) != secure-browser ]]; then
    die "the user $1 exists and is not ours; choose another with SECURE_BROWSER_AGENT_USER or SECURE_BROWSER_BROWSER_USER"
  fi
}

# A purge removes the group only if it is ours.
getent group "$GROUP" >/dev/null || { groupadd --system "$GROUP" && touch "$INSTALL/.made-group"; }
add_user "$AGENT_USER" "/var/lib/$AGENT_USER"
add_user "$BROWSER_USER" /nonexistent
usermod -a -G "$GROUP" "$AGENT_USER"
AGENT_HOME=$(getent passwd "$AGENT_USER" | cut -d: -f6)
install -d -m 700 -o "$AGENT_USER" -g "$AGENT_USER" "$AGENT_HOME"
runuser -u "$AGENT_USER" -- install -d -m 700 "$AGENT_HOME"/{run,.config,.config/op}

# A caller who could rename the exchange could point the gate at the secrets.
if ! root_only "$(dirname "$EXCHANGE")" || [[ -L $EXCHANGE ]]; then
  die "$EXCHANGE is a link, or someone other than root can change its parent; choose another SECURE_BROWSER_EXCHANGE"
fi
[[ ! -d $EXCHANGE || $(stat -c %U "$EXCHANGE") == "$AGENT_USER" || -z $(ls -A "$EXCHANGE") ]] ||
  die "$EXCHANGE holds other files; choose another SECURE_BROWSER_EXCHANGE"
install -d -m 2770 -o "$AGENT_USER" -g "$GROUP" "$EXCHANGE"

mkdir -p "$INSTALL"/{profiles.d,flows.d,cache}
[[ -e $INSTALL/config.json ]] || echo '{}' >"$INSTALL/config.json"
[[ -e $INSTALL/hooks/mode ]] || echo warn >"$INSTALL/hooks/mode"
[[ -e $INSTALL/hooks/guard.log ]] || install -m 660 -g "$GROUP" /dev/null "$INSTALL/hooks/guard.log"
sed -i "s|^install=/.*|install=$INSTALL|" "$INSTALL"/bin/* "$INSTALL/hooks/guard-playwright"
sed -i "s|\"/.*/hooks/guard-playwright\"|\"$INSTALL/hooks/guard-playwright\"|" "$INSTALL/claude/settings.hooks.json"
JAVA=$(find_java java) || die "install Java 17 or later, then run: sudo $INSTALL/setup/configure.sh"
save_names

export SECURE_BROWSER_INSTALL=$INSTALL
"$INSTALL/setup/browser.sh" find
"$INSTALL/setup/grant.sh"
"$INSTALL/setup/cache.sh"

link() { mkdir -p "$(dirname "$2")" && ln -sfn "$INSTALL/$1" "$2"; }
link bin/secure-browser /usr/local/bin/secure-browser
link share/secure-browser.1.gz /usr/local/share/man/man1/secure-browser.1.gz
link share/completion.bash /usr/local/share/bash-completion/completions/secure-browser
