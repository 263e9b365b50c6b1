# shellcheck shell=sh
# Kills the process $1 once it has sent no line for three waits. A pause of the whole machine costs only one.
missed=0
while [ "$missed" -lt 3 ]; do
  timeout 10 /bin/sh -c 'read -r _'
  case $? in
    0) missed=0 ;;
    124) missed=$((missed + 1)) ;;
    *) exit ;;
  esac
done
kill -s KILL "$1"
