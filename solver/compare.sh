#!/usr/bin/env bash
# Runs the solver's benchmarks at another commit and in this tree, turn about,
# and prints each figure of both with their ratio.
#
#	solver/compare.sh COMMIT [PATTERN [TEST FLAGS]]
set -euo pipefail
cd "$(dirname "$0")"
commit=${1:?usage: solver/compare.sh COMMIT [PATTERN [TEST FLAGS]]}
pattern=${2:-.}
shift "$(($# < 2 ? $# : 2))"

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
git -C .. archive "$commit" | tar -x -C "$old"
cp play_test.go "$old/solver"
cp testdata/games.txt "$old/solver/testdata"
go test -C "$old/solver" -c -o "$old/old.test"
go test -c -o "$old/new.test"

for name in $("$old/new.test" -test.list '^Benchmark' | grep -E "${pattern%%/*}"); do
	for side in old new; do
		"$old/$side.test" -test.run '^$' -test.bench "^$name\$${pattern#"${pattern%%/*}"}" "$@" | sed -n "s/^Benchmark/$side /p"
	done | awk '
		# With -test.count, the least of each figure stands.
		{
			for (i = 4; i < NF; i += 2) {
				key = $2 " " $(i + 1)
				if (!(key in known)) order[known[key] = ++n] = key
				if (!(($1, key) in least) || $i + 0 < least[$1, key]) least[$1, key] = $i + 0
			}
		}
		END {
			for (i = 1; i <= n; i++) {
				was = least["old", order[i]]; now = least["new", order[i]]
				printf "%-44s %12.6g %12.6g %8s\n", order[i], was, now, now ? sprintf("%.2f", was / now) : "-"
			}
		}'
done
