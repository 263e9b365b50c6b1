#!/bin/bash
# test.sh [--long] [MAVEN OPTION...] runs the checks and tests. Those that install need root, and use a throwaway copy of the system.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
cd "$TREE"

if ((EUID == 0)); then
  need_java javac
  need mvn:maven shellcheck:shellcheck sudo:sudo setfacl:acl unzip:unzip xz:xz-utils pkill:procps pass:pass \
    git:git pdftotext:poppler-utils Xvfb:xvfb xauth:xauth curl:curl openssl:openssl update-ca-certificates:ca-certificates
  has_trust_module || apt_install p11-kit-modules
  has chromium || has google-chrome || apt_install chromium fonts-liberation
elif ! find_java javac >/dev/null || ! has mvn; then
  die "install a JDK (17 or later) and Maven, or run this with sudo, which installs them"
fi

skipped=()
if [[ ${1:-} == --long ]]; then
  shift
else
  set -- -DexcludedGroups=long "$@"
  skipped+=("the long tests, which --long adds")
fi
if has shellcheck; then
  shellcheck -x bin/* hooks/guard-playwright setup/*.sh setup/debian/post* e2e/*.sh e2e/src/test/resources/securebrowser/e2e/op .ci/run
else
  skipped+=("ShellCheck, which is not installed")
fi
((EUID == 0)) || skipped+=("the tests that install, which need root")
[[ ${SECURE_BROWSER_REAL_APPS:-} ]] || skipped+=("the real applications: SECURE_BROWSER_REAL_APPS is not set")
[[ ${SECURE_BROWSER_KEYCLOAK:-} ]] || skipped+=("Keycloak: SECURE_BROWSER_KEYCLOAK is not set")
[[ ${SECURE_BROWSER_NPM_TOOLS:-} ]] || skipped+=("Claude Code, Codex and the MCP conformance suite: SECURE_BROWSER_NPM_TOOLS is not set")

# Under sudo, the build's files go back to the checkout's owner.
((EUID != 0)) || trap 'chown -hR --reference=. ./*/target 2>/dev/null || true' EXIT
mvn -B --no-transfer-progress -Plint clean spotless:check package "$@"
for what in "${skipped[@]}"; do say "Skipped $what."; done
say "Passed."
