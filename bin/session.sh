# shellcheck shell=sh
# The rest of mcp-server. The client's input and output go straight to the gate, unread by this user.
# sudo passes on no further descriptor, so the gate reaches its keeper through two named pipes, whose
# names are removed once both ends are open.
install=/opt/secure-browser
# shellcheck source=bin/common.sh
. "$install/current/bin/common.sh"
start_afresh
gate='' ending=''
trap 'ending=1; kill $gate 2>/dev/null' TERM HUP INT QUIT
line=$(mktemp -d /tmp/secure-browser.XXXXXXXXXX) || exit
trap 'rm -rf "$line"' EXIT
mkfifo -m 660 "$line/requests" "$line/replies" && chgrp -R "$GATE_USER" "$line" && chmod 710 "$line" || exit

exec 3<&0
sudo -n -u "$GATE_USER" "$code/bin/gate" serve "$line" $$ "$SUDO_USER" "$@" <&3 3<&- &
gate=$!
exec 3<&- </dev/null >/dev/null

# An idle session costs one JVM, since the keeper's starts only when the gate sends an empty line.
# If the keeper fails, or refuses a request, the gate is ended.
{
  trap 'kill -s CONT 0' EXIT # What a signal has stopped must see the end too.
  exec <"$line/requests" >"$line/replies"
  rm -r "$line"
  read -r _ || exit
  keeper_flags="$keeper_flags -Dsecurebrowser.session=$$"
  (exec_keeper gate "$@") || kill $$
} &
keeper=$!

[ -z "$ending" ] || kill "$gate"
# A signal ends a wait early.
until wait "$gate"; status=$?; [ ! -d "/proc/$gate" ]; do :; done
kill "$keeper" 2>/dev/null
kill -s CONT 0
exit "$status"
