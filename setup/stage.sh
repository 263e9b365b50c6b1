#!/bin/bash
# stage.sh BUILT_CHECKOUT DIRECTORY lays out the product, for the installer and the package alike.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
(($# == 2)) || wrong_call "stage.sh BUILT_CHECKOUT DIRECTORY"
built=$1/dist/target out=$2

case $(uname -m) in
  x86_64) platform=linux ;;
  aarch64) platform=linux-arm64 ;;
  *) die "Playwright has no Node for $(uname -m); use x86_64 or aarch64" ;;
esac

# The copies are checked, since the builder could still change the originals.
mkdir -p "$out"/{lib,jars,sites.d,share}
while read -r _ jar; do cp "$built/lib/$jar" "$out/jars/"; done <"$TREE/setup/third-party.sha256"
(cd "$out/jars" && sha256sum --quiet --strict -c "$TREE/setup/third-party.sha256" >&2) ||
  die "a third-party jar does not match setup/third-party.sha256; delete it from ~/.m2 and try again"

for name in jackson-core picocli playwright driver gson opentest4j; do mv "$out/jars/$name"-[0-9]*.jar "$out/lib/$name.jar"; done
unzip -q "$out/lib/driver.jar" 'driver/package/*' -d "$out"
unzip -q -j "$out"/jars/driver-bundle-*.jar "driver/$platform/*" -d "$out/driver"
rm -r "$out/jars"
chmod +x "$out/driver/node"
"$out/driver/node" -p 'JSON.stringify(require(process.argv[1]).devices)' "$(readlink -f "$out")/driver/package" >"$out/driver/devices.json"

cp "$built/secure-browser.jar" "$out/"
cp -r "$TREE"/{bin,setup,hooks,claude} "$out/"
cp -r "$TREE/gate/src/main/js" "$out/server"
cp "$TREE"/sites.d/{README.md,site.schema.json,site.json.template} "$out/sites.d/"
cp -r "$TREE"/{README.md,CHANGELOG.md,LICENSE,docs} "$out/share/"
rm -r "$out"/setup/{build.sh,stage.sh,package.sh,test.sh,benchmark.sh,fuzz.sh,debian}

java=$(find_java java)
"$java" -cp "$out/secure-browser.jar:$out/lib/*" securebrowser.cli.Main manual | gzip -9n >"$out/share/secure-browser.1.gz"
"$java" -cp "$out/secure-browser.jar:$out/lib/*" securebrowser.cli.Main completion >"$out/share/completion.bash"
chmod -R u=rwX,go=rX "$out"
