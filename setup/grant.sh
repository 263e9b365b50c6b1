#!/bin/bash
# grant.sh [[--revoke] USER] admits or removes a caller, and rewrites what follows from the group.
# Members are also named one by one, since a shell that is already open lacks the new group.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
load_names

if (($#)); then
  user=${*: -1}
  if [[ ! $user =~ ^[A-Za-z_][A-Za-z0-9_.@-]*$ ]] || ! id -u "$user" &>/dev/null; then
    die "there is no user '$user'; create it first"
  fi
  [[ " ${OWN_USERS[*]} " != *" $user "* ]] || die "$user is one of our own users and cannot be a caller"
  if [[ $1 == --revoke ]]; then
    gpasswd -d "$user" "$GROUP" >/dev/null
  else
    gpasswd -a "$user" "$GROUP" >/dev/null
  fi
fi

callers="%$GROUP, !$GATE_USER" access="u:$GATE_USER:rwX,g:$GROUP:rwX"
for member in $(getent group "$GROUP" | cut -d: -f4 | tr , ' '); do
  # A gate user is in the group for the exchange, and is no caller: nor is an earlier one, or another install's.
  if [[ $(getent passwd "$member" | cut -d: -f5) == secure-browser ]]; then
    [[ $member == "$GATE_USER" ]] || callers+=", !$member"
  elif uid=$(id -u "$member" 2>/dev/null); then
    access+=",u:$uid:rwX"
    [[ ! $member =~ ^[a-z_][a-z0-9_.-]*$ ]] || callers+=", $member"
  fi
done
if ! { setfacl -b -m "$access" "$EXCHANGE" "$INSTALL/hooks/guard.log" && setfacl -d -m "$access" "$EXCHANGE"; } 2>/dev/null; then
  say "The file system has no access lists: callers must log in again before they use the exchange."
fi

# sudo skips a file whose name holds a dot, so the rules take effect only once they are checked.
# The last rule that matches wins, so the name sorts after files such as "wheel".
rules=/etc/sudoers.d/zzz-secure-browser-$AGENT_USER
mkdir -p /etc/sudoers.d
# The rules between our own users are written once for each version that a session may be using.
{
  grep -v @CODE@ "$INSTALL/setup/sudoers.template"
  for code in "$INSTALL"/versions/*; do
    [[ ! -d $code ]] || sed -n "s|@CODE@|$code|p" "$INSTALL/setup/sudoers.template"
  done
} | sed -e "s|@INSTALL@|$INSTALL|g; s|@CALLERS@|$callers|; s|@AGENT_USER@|$AGENT_USER|" \
  -e "s|@LOGIN_USER@|$LOGIN_USER|; s|@GATE_USER@|$GATE_USER|; s|@BROWSER_USER@|$BROWSER_USER|" >"$rules.new"
chmod 440 "$rules.new"
visudo -cf "$rules.new" >/dev/null || { rm "$rules.new" && die "visudo refused the sudo rules; nothing was changed"; }
mv "$rules.new" "$rules"
rm -f "/etc/sudoers.d/secure-browser-$AGENT_USER" # Its name in 0.1.0.
