package securebrowser.e2e;

#!/bin/bash
# A stand-in for the 1Password CLI, written from its documented behaviour. Items are the JSON files
# /etc/op/VAULT/TITLE; a file that starts with "[ERROR]" is an error to print, and "hang" hangs.
fail() { echo "[ERROR] 2026/01/02 03:04:05 $1" >&2 && exit 1; }
[[ "$1 $2 $4 $6 $7 $8" == "item get --vault --format json --reveal" ]] || fail "unknown command"
item=$3 vault=$5

cost=3
if [[ $item =~ ^[a-z0-9]{26}$ && $vault =~ ^[a-z0-9]{26}$ ]]; then
  cost=1 vault=Vault
  item=$(basename "$(grep -l "$item" /etc/op/Vault/*)")
fi
echo "$item $cost $(env | cut -d= -f1 | sort | xargs)" >>"$HOME/op-calls"

[[ $(echo "$OP_SERVICE_ACCOUNT_TOKEN" | sha256sum) == "$(cat /etc/op/token)" ]] ||
  fail "error initializing client: Validation: (failed to session.DecodeSACredentials), Server: (failed to DecodeSACredentials), illegal base64 data at input byte 12"
[[ -d /etc/op/$vault ]] || fail "\"$vault\" isn't a vault in this account. Specify the vault with its ID or name."
[[ -f /etc/op/$vault/$item ]] || fail "\"$item\" isn't an item in the \"$vault\" vault. Specify the item with its UUID, name, or domain."
answer=$(cat "/etc/op/$vault/$item")
case $answer in
  '[ERROR] '*) fail "${answer#* }" ;;
  hang) sleep 600 ;;
  *) echo "$answer" ;;
esac
