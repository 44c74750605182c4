#!/bin/sh
# Builds target/dist/qleap-VERSION-PLATFORM.tar.gz, then unpacks it elsewhere and runs it there.
# PROFILE=dev tries this without a release build.
set -eu

profile=${PROFILE:-release}
target=${CARGO_TARGET_DIR:-target}
[ "$profile" = dev ] && built=$target/debug || built=$target/$profile
platform=$(rustc --print host-tuple)
case $platform in
  *windows*) program=qleap.exe ;;
  *) program=qleap ;;
esac

cargo build --locked --profile "$profile" -p qleap --features manuals
name=$("$built/$program" --version | tr ' ' -)-$platform
folder=$target/dist/$name
rm -rf "$folder"
mkdir -p "$folder"
cp "$built/$program" roms/images/konane.mdv roms/images/caves.mdv roms/images/builtin.rom README.md ARCHITECTURE.md CHANGELOG.md CONTRIBUTING.md LICENSE "$folder"
cp -R docs "$folder"
"$built/$program" manuals "$folder"
case $platform in
  *windows* | *apple*) ;;
  *)
    cp -R scripts/desktop "$folder"
    mv "$folder/desktop/install.sh" "$folder"
    ;;
esac
tar -czf "$folder.tar.gz" -C "$target/dist" "$name"

trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
tar -xzf "$folder.tar.gz" -C "$trial"
(
  cd "$trial/$name"
  "./$program" --headless --frames 500 --screenshot inside.png
  "./$program" --headless --frames 500 --screenshot beside.png --rom builtin.rom konane.mdv
  "./$program" diff inside.png beside.png
  if [ -f install.sh ]; then
    HOME=$trial XDG_DATA_HOME=$trial/share ./install.sh
  fi
)
echo "$folder.tar.gz"
