#!/usr/bin/env bash
# Runs benchmarks at another commit and in this tree, turn about, and prints the
# least of each figure for both, with their ratio. Each benchmark has a fixed
# number of runs, so that its CPU time compares even on a busy machine.
#
#	[ROUNDS=3] [EVERY=1] solver/compare.sh COMMIT [BENCHMARK=RUNS ...]
set -euo pipefail
cd "$(dirname "$0")"
commit=${1:?usage: solver/compare.sh COMMIT [BENCHMARK=RUNS ...]}
shift
[ $# -gt 0 ] || set -- FiveByFive/solver=500 Prove/7x7=2 Prove/7x7-two-cores=2 Prove/7x7-classic=2 \
	Prove/5x5-free=1 Prove/fore-and-aft=40 Prove/10-coins=50000 Prove/1000-coins=60 \
	CountSixteenCoins/solver=3000 CountFiftyCoins=1 Hints/5x5=30 Hints/7x7=1 Known=5000

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git -C .. archive "$commit" | tar -x -C "$work"
cp play_test.go "$work/solver"
cp testdata/games.txt "$work/solver/testdata"
go test -C "$work/solver" -c -o "$work/old"
go test -c -o "$work/new"

for task; do
	name=${task%=*}
	for _ in $(seq "${ROUNDS:-3}"); do
		for side in old new; do
			TIMEFORMAT="$side %U %S cpu"
			{ time "$work/$side" -test.run '^$' -test.bench "^Benchmark${name//\//\$/^}\$" -test.benchtime "${task#*=}x" -every "${EVERY:-1}" |
				sed -n "s/^Benchmark/$side /p"; } 2>&1
		done
	done | awk -v name="$name" '
		function note(unit, value) {
			if (!(unit in known)) units[known[unit] = ++n] = unit
			if (!(($1, unit) in least) || value < least[$1, unit]) least[$1, unit] = value
		}
		$4 == "cpu" { note("cpu-s", $2 + $3); next }
		{ for (i = 4; i < NF; i += 2) note($(i + 1), $i + 0) }
		END {
			for (i = 1; i <= n; i++) {
				was = least["old", units[i]]; now = least["new", units[i]]
				printf "%-26s %-11s %12.7g %12.7g %8s\n", name, units[i], was, now, now ? sprintf("%.2f", was / now) : "-"
			}
		}'
done
