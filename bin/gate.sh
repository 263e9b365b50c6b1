# shellcheck shell=sh
# gate.sh PROFILE runs a gate and its keeper as long as both live. A session starts it, as the secrets user and under
# the gate's lock. It fails only if one of the two cannot start, or the gate misbehaves, since another try would be of no use.
code=/opt/secure-browser
# shellcheck source=bin/common.sh
. "$code/bin/common.sh"
start_afresh
directory=$gates/${code##*/}/$SUDO_USER/$1
for session in "$directory"/[0-9]*; do [ -d "/proc/${session##*/}" ] || rm -rf "$session"; done
rm -f "$directory/control" "$directory/requests" "$directory/replies"
mkfifo -m 660 "$directory/control" && mkfifo "$directory/requests" "$directory/replies" || exit

{
  trap : TERM
  trap 'kill -s CONT 0' EXIT # What a signal has stopped must see the end too.
  # shellcheck disable=SC2024 # The secrets user opens the pipes, and sudo passes them on.
  sudo -n -u "$GATE_USER" "$code/bin/gate" serve "$directory" "$SUDO_USER" "$1" >"$directory/requests" <"$directory/replies"
} &
gate=$!
jvm_flags="$jvm_flags -XX:CompileThresholdScaling=2" # Each call of a session waits for it.
(exec_keeper gate "$1" <"$directory/requests" >"$directory/replies")
keeper=$?

# The keeper also ends when it refuses a request, or hears nothing from the gate.
trap '' TERM
kill 0
kill -s CONT 0
wait "$gate"
gate=$?
rm -f "$directory/control"
for status in $gate $keeper; do
  case $status in 1 | 2 | 126 | 127) exit 1 ;; esac
done
