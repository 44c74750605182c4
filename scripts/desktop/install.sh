#!/bin/sh
# Installs qleap for this user, with its menu entry, icon and file types.
set -eu
cd "$(dirname "$0")"

bin=$HOME/.local/bin
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$bin" "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
install qleap "$bin"
cp desktop/qleap.xml "$data/mime/packages"
cp desktop/qleap.svg "$data/icons/hicolor/scalable/apps"

# A desktop may not have that folder on its PATH. These are the entry's own rules for quoting.
program=$(printf %s "$bin/qleap" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
  grep -v '^Exec=' desktop/qleap.desktop
  printf 'Exec="%s" run -- %%F\n' "$program"
} > "$data/applications/qleap.desktop"

update-mime-database "$data/mime" || echo "Install shared-mime-info for the file types." >&2
update-desktop-database "$data/applications" || echo "Install desktop-file-utils for the file types." >&2
echo "Installed $bin/qleap"
