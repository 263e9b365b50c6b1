# shellcheck shell=sh
# trail.sh FILE --trail|--follow|--log LINES copies the audit trail to a caller, who does the searching.
# --trail gives each file and then a line "--", the newest file first.
# --follow gives the last 1,000 lines, and then each new one.
# --log gives the last LINES entries as one JSON list.
if [ "$2" != --trail ] && [ "$2" != --follow ]; then
  case $#:${3:-} in
    3:*[!0-9]* | 3: | 3:???????* | [!3]*) echo "secure-browser: usage: login --log LINES" >&2 && exit 2 ;;
  esac
  printf '[%s]\n' "$(find "${1%/*}" -maxdepth 1 -name 'audit.log*' | sort -rV | xargs -r -d '\n' grep -hsx '{.*}' | tail -n "$3" | paste -sd,)"
  exit
fi
[ "$2" = --trail ] || exec tail -n 1000 -s 0.2 -F "$1" 2>/dev/null
file=$1 age=0
while [ -f "$file" ]; do
  cat "$file" || exit
  printf '\n--\n'
  age=$((age + 1))
  file=$1.$age
done
