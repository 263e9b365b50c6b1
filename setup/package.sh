#!/bin/bash
# package.sh [DIRECTORY] builds the tarball and the .deb, and prints their paths, the .deb's last.
# shellcheck source=setup/lib.sh
. "$(dirname "$0")/lib.sh"
(($# <= 1)) || wrong_call "setup/package.sh [DIRECTORY]"
out=$(readlink -m "${1:-$TREE/target}")
need_java javac
need mvn:maven unzip:unzip xz:xz-utils dpkg-deb:dpkg
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
mkdir -p "$out" "$work/build" "$root/DEBIAN"

"$TREE/setup/build.sh" "$work/build"
"$TREE/setup/stage.sh" "$work/build" "$root/opt/secure-browser"
version=$(unzip -p "$root/opt/secure-browser/secure-browser.jar" META-INF/MANIFEST.MF | sed -n 's/^Implementation-Version: \([0-9.]*\).*/\1/p')
arch=$(dpkg --print-architecture)

# The version limit on chromium keeps out Ubuntu's stub for the snap, which has an epoch.
sed "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@SIZE@/$(du -sk "$root/opt" | cut -f1)/" "$TREE/setup/debian/control" >"$root/DEBIAN/control"
install -m 644 "$TREE/setup/debian/triggers" "$root/DEBIAN/"
install -m 755 "$TREE/setup/debian/postinst" "$root/DEBIAN/"
cat "$TREE/setup/debian/postrm" "$TREE/setup/uninstall.sh" | install -m 755 /dev/stdin "$root/DEBIAN/postrm"
install -D -m 644 "$TREE/LICENSE" "$root/usr/share/doc/secure-browser/copyright"

tarball=$out/secure-browser-$version-linux-$arch.tar.gz deb=$out/secure-browser_${version}_$arch.deb
tar -C "$root/opt" --owner=0 --group=0 -czf "$tarball" secure-browser &
dpkg-deb --root-owner-group -Zxz -z2 --build "$root" "$deb" >/dev/null
wait $!
echo "$tarball"
echo "$deb"
