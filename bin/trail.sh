# shellcheck shell=sh
# trail.sh FILE --trail|--follow copies the audit trail to a caller, who does the searching.
# --trail gives each file and then a line "--", the newest file first.
# --follow gives the last 1,000 lines, and then each new one.
[ "$2" = --trail ] || exec tail -n 1000 -s 0.2 -F "$1" 2>/dev/null
file=$1 age=0
while [ -f "$file" ]; do
  cat "$file" || exit
  printf '\n--\n'
  age=$((age + 1))
  file=$1.$age
done
