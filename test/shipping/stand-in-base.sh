#!/usr/bin/env bash
# Makes an image to stand in for node:24-slim where none can be pulled: a minimal Debian, with this machine's
# Node, npm, certificates and npm registry. It is kept in buildah's storage under FOLDER, and made only once.
# Usage, as root: stand-in-base.sh FOLDER NAME
set -euo pipefail
folder=$1 name=$2
store=(buildah --root "$folder/storage" --runroot "$folder/run" --storage-driver vfs)
"${store[@]}" inspect --type image "$name" >/dev/null 2>&1 && exit

suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $suite" 'Label: Debian' | sed -n 1p)
[ -n "$mirror" ] || { echo "apt knows no Debian mirror for $suite. Run apt-get update." >&2; exit 1; }

root=$(mktemp -d "$folder/root-XXXXXX")
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase "$suite" "$root" "$mirror"
rm -rf "$root"/var/cache/apt/archives/*.deb "$root"/var/lib/apt/lists/* "$root"/usr/share/{doc,locale,man}

install -D "$(node -p process.execPath)" "$root/usr/local/bin/node"
cp -r "$(dirname "$(realpath "$(command -v npm)")")/.." "$root/usr/local/lib/npm"
ln -s ../lib/npm/bin/npm-cli.js "$root/usr/local/bin/npm"
certificates=/etc/ssl/certs/ca-certificates.crt
install -D -m 644 "${NODE_EXTRA_CA_CERTS:-$certificates}" "$root$certificates"
chroot "$root" useradd --uid 1000 --create-home node

container=$("${store[@]}" from scratch)
"${store[@]}" add --quiet "$container" "$root" /
"${store[@]}" config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin --env "NODE_EXTRA_CA_CERTS=$certificates" \
  --env "NPM_CONFIG_REGISTRY=$(npm config get registry)" "$container"
"${store[@]}" commit --quiet --rm --format docker "$container" "$name"
