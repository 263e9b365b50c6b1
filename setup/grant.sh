#!/bin/bash
# grant.sh [USER [PROFILE...] | --revoke USER] admits or removes a caller, and rewrites what follows from the callers.
# The profile "*" stands for all. --temporary USER and --forget USER serve the short-lived caller of demo and verify.
# Members are also named one by one, since a shell that is already open lacks the new group.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
load_names
grants=$INSTALL/callers.d
# Who may use the exchange's first directory: the first caller, or those who shared it before callers were kept apart.
first=$INSTALL/exchange-users
(umask 077 && touch "$INSTALL/.grant-lock")
exec 8<"$INSTALL/.grant-lock"
flock 8

[[ ! -e $EXCHANGE.d ]] || root_only "$EXCHANGE.d" || die "someone other than root can change $EXCHANGE.d; move it away"

write() { # FILE LINE...
  printf '%s\n' "${@:2}" | sed '/^$/d' >"$INSTALL/.grant"
  mv "$INSTALL/.grant" "$1"
}
is_name() { [[ $1 =~ ^[A-Za-z0-9_][A-Za-z0-9_.@-]*$ ]]; }
is_member() { [[ " $(id -nG -- "$1" 2>/dev/null) " == *" $GROUP "* ]]; }
# A gate user is in the group for the exchange, and is no caller: nor is an earlier one, or another install's.
is_ours() { [[ $(getent passwd "$1" | cut -d: -f5) == secure-browser ]]; }
members() { getent group "$GROUP" | cut -d: -f4 | tr , '\n'; }

# share DIRECTORY USER... opens a directory of the exchange to the gate and to these users alone.
share() {
  local directory=$1 access="u::rwX,g::-,o::-,u:$GATE_USER:rwX" users=$GATE_USER user group
  for user in "${@:2}"; do
    [[ ! -s $grants/$user ]] || ! is_member "$user" || access+=",u:$(id -u "$user"):rwX" users+=",$user"
  done
  # The directory above a further caller's is made too, for root, with the usual mode.
  [[ -d $directory ]] || install -d -m 2700 -g "$GROUP" "$directory"
  chown "$GATE_USER" "$directory"
  if ! { setfacl --set "$access" "$directory" && setfacl -d --set "$access" "$directory"; } 2>/dev/null; then
    group=$(group_for "$directory")
    groupadd -f --system "$group"
    gpasswd -M "$users" "$group"
    install -d -m 2770 -g "$group" -o "$GATE_USER" "$directory"
    no_lists=1
  fi
}
# Where there are no access lists, each directory gets a group of its own.
group_for() { echo "${GATE_USER:0:17}-ex-$(cksum <<<"$1" | cut -d' ' -f1)"; }

# Those whom an earlier release admitted keep all profiles. A directory service may list no members, but the audit trail names them.
if [[ ! -e $first ]]; then
  mkdir -p "$grants"
  earlier=()
  if [[ -e $AGENT_HOME/audit.log ]] || compgen -G "/etc/sudoers.d/*secure-browser-$AGENT_USER" >/dev/null; then
    # shellcheck disable=SC2016 # The inner shell expands it.
    for user in $({
      members
      getent passwd | grep -E "^([^:]*:){3}$(getent group "$GROUP" | cut -d: -f3):" | cut -d: -f1
      runuser -u "$AGENT_USER" -- sh -c 'grep -ahos "\"caller\":\"[^\"]*" "$0"/audit.log*' "$AGENT_HOME" | cut -d'"' -f4
    } | sort -u); do
      ! is_name "$user" || ! is_member "$user" || is_ours "$user" || earlier+=("$user")
    done
  fi
  for user in "${earlier[@]}"; do write "$grants/$user" '*'; done
  write "$first" "${earlier[@]}"
fi

if (($#)); then
  action=--admit
  [[ $1 != --@(revoke|temporary|forget) ]] || { action=$1 && shift; }
  user=${1:-} profiles=("${@:2}")
  if ! is_name "$user" || ! { id -u "$user" &>/dev/null || [[ $action != --admit && -e $grants/$user ]]; }; then
    die "there is no user '$user'; create it first"
  fi
  [[ " ${OWN_USERS[*]} " != *" $user "* ]] || die "$user is one of our own users and cannot be a caller"
  case $action in
    --admit)
      [[ -s $first ]] || write "$first" "$user"
      if ((${#profiles[@]})); then
        write "$grants/$user" "${profiles[@]}"
      elif [[ ! -s $grants/$user ]] || ! is_member "$user"; then
        if [[ $(<"$first") == "$user" ]]; then write "$grants/$user" '*'; else write "$grants/$user" anonymous; fi
      fi
      gpasswd -a "$user" "$GROUP" >/dev/null
      ;;
    --revoke)
      # This ends the sessions, even on a full disk. The empty file also stops a member whom a directory service keeps in the group.
      : >"$grants/$user"
      ! members | grep -xF "$user" >/dev/null || gpasswd -d "$user" "$GROUP" >/dev/null
      ;;
    --temporary)
      write "$grants/$user" '*'
      share "$EXCHANGE.d/$user" "$user"
      exit
      ;;
    --forget)
      rm -rf "${grants:?}/$user" "$EXCHANGE.d/$user"
      groupdel "$(group_for "$EXCHANGE.d/$user")" 2>/dev/null || true
      exit
      ;;
  esac
fi

mapfile -t users <"$first"
share "$EXCHANGE" "${users[@]}"
for file in "$grants"/*; do
  user=${file##*/}
  [[ ! -e $file || ${users[*]} == "$user" ]] || share "$EXCHANGE.d/$user" "$user"
done
[[ ! ${no_lists:-} ]] || say "The file system has no access lists: callers must log in again before they use the exchange."

# Every caller adds to the guard hook's log, so only a sole caller may read it.
callers="%$GROUP, !$GATE_USER" access="u::rw,g::w,o::-" right=w
[[ $(ls "$grants") != "${users[0]:-}" ]] || right=rw
for member in $(members); do
  if is_ours "$member"; then
    [[ $member == "$GATE_USER" ]] || callers+=", !$member"
  elif uid=$(id -u "$member" 2>/dev/null); then
    if [[ -s $grants/$member ]]; then access+=",u:$uid:$right"; else access+=",u:$uid:w"; fi
    [[ ! $member =~ ^[a-z_][a-z0-9_.-]*$ ]] || callers+=", $member"
  fi
done
setfacl --set "$access" "$INSTALL/hooks/guard.log" 2>/dev/null || chmod 620 "$INSTALL/hooks/guard.log"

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

if [[ ${action:-} == --admit ]]; then
  if [[ $(<"$grants/$1") == '*' ]]; then
    echo "$1 can now use the secure browser, with all profiles and their logins."
  else
    echo "$1 can now use the secure browser, with only these profiles: $(paste -sd ' ' "$grants/$1")."
    echo "Name others with: sudo secure-browser grant $1 --profile NAME [--profile NAME]..., or --all-profiles"
  fi
fi
