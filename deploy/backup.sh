#!/bin/sh
# Backs up the Compose deployment to FILE, or to backup.jsonl at the repository's root.
# The file is private, and the old one stays until the new one is whole.
set -eu
deploy=$(dirname "$0")
file=${1:-$deploy/../backup.jsonl}
new=$(mktemp "$file.XXXXXX")
trap 'rm -f "$new"' EXIT
docker compose -f "$deploy/compose.yaml" run --rm -T bot export >"$new"
mv "$new" "$file"
