#!/bin/bash
# Makes the tool list and the class-data archives. Without them everything works, only slower.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
require_root
load_names
install=$INSTALL
# shellcheck source=bin/common.sh
. "$INSTALL/bin/common.sh"
cd /
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 711 "$work"
install -d -o "$AGENT_USER" "$work/lists"

as_agent() {
  # shellcheck disable=SC2086 # The flags are a list of words.
  runuser -u "$AGENT_USER" -- env -i LANG=C.UTF-8 "$JAVA" $jvm_flags "$@"
}

# train CLASS_PATH CLASS ARGUMENT... prints the classes that one run loads.
train() {
  as_agent -Xshare:off -XX:DumpLoadedClassList="$work/lists/run" -cp "$@" &>/dev/null || true
  runuser -u "$AGENT_USER" -- sed '/^#/d; / source: /d; s/ id: .*//' "$work/lists/run"
}

classes_in() { unzip -Z1 "$1" | sed -n '/^META-INF/d; s/\.class$//p'; }

# Root makes the archive from its own jars; a training run supplies only names.
archive() { # NAME CLASS_PATH
  awk '!seen[$0]++' >"$work/$1.list"
  "$JAVA" -Xshare:dump -XX:+UseG1GC -Xmx1g -XX:-UsePerfData -XX:SharedClassListFile="$work/$1.list" \
    -XX:SharedArchiveFile="$INSTALL/cache/.$1.jsa" -cp "$2" &>/dev/null &&
    mv -f "$INSTALL/cache/.$1.jsa" "$INSTALL/cache/$1.jsa"
}

as_agent -cp "$gate_path" securebrowser.gate.ToolCacheMain >"$INSTALL/cache/.tools.json" ||
  die "the secrets user cannot start the browser's server; check that /etc/sudoers includes /etc/sudoers.d"
mv "$INSTALL/cache/.tools.json" "$INSTALL/cache/tools.json"

train "$gate_path" -Dsecurebrowser.caller=installer securebrowser.gate.GateMain >"$work/gate" <<'END'
{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"browser_navigate","arguments":{"url":"about:blank"}}}
END
{
  # A whole denial, against settings of its own so that the real log stays clean.
  mkdir -p "$work/install/hooks"
  cp "$INSTALL/install.env" "$work/install/"
  cp "$INSTALL/hooks/browser-tools" "$work/install/hooks/"
  echo enforce >"$work/install/hooks/mode"
  install -o "$AGENT_USER" /dev/null "$work/install/hooks/guard.log"
  for call in '"Bash","tool_input":{"command":"npx agent-browser"}' '"mcp__browser__x"'; do
    train "$cli_path" -Dsecurebrowser.install="$work/install" securebrowser.cli.Main hook <<<"{\"tool_name\":$call}"
  done
  train "$cli_path" securebrowser.cli.Main close --session cache </dev/null
  train "$cli_path" securebrowser.cli.Main sites </dev/null
  classes_in "$INSTALL/secure-browser.jar" | grep -E '^securebrowser/(cli|core)/'
} >"$work/cli"
{
  train "$login_path" securebrowser.login.LoginMain --sites </dev/null
  cat "$work/gate" "$work/cli" | grep -v picocli | grep -v securebrowser/
  for jar in secure-browser.jar lib/playwright.jar lib/gson.jar; do classes_in "$INSTALL/$jar"; done | grep -Ev '^securebrowser/(cli|gate)/'
} >"$work/login"

# Node's compiled code, likewise made by root. It looks in a directory named after its user.
rm -rf "$INSTALL/cache/node"
env -i NODE_COMPILE_CACHE="$INSTALL/cache/node" "$INSTALL/driver/node" "$INSTALL/server/server.js" <<<'{"method":"schemas"}' >/dev/null
for made in "$INSTALL"/cache/node/*-0; do
  for user in "$AGENT_USER" "$BROWSER_USER"; do ln -s "${made##*/}" "${made%0}$(id -u "$user")"; done
done
chmod -R u=rwX,go=rX "$INSTALL/cache/node"

classes_in "$INSTALL/secure-browser.jar" | grep -E '^securebrowser/(gate|core)/' | cat "$work/gate" - | archive gate "$gate_path" &
archive cli "$cli_path" <"$work/cli" &
archive login "$login_path" <"$work/login" || say "This JDK makes no class-data archive, so starts will be slower."
wait
