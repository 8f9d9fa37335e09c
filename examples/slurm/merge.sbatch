#!/usr/bin/env bash
#SBATCH --job-name plasmob-merge
#SBATCH --mem 500M
#SBATCH --time 0:30:00
# Arguments: the folder of the shards, their number, and the table to write.
set -euo pipefail
parts=$1 shards=$2 table=$3

tables=()
for ((shard = 1; shard <= shards; shard++)); do tables+=("$parts/$shard.tsv"); done
# A row from each shard in turn restores the order of the input. The first rows are the headers.
paste -d '\n' "${tables[@]}" | awk -v shards="$shards" 'NR >= shards && $0 != ""' >"$parts/merged.tsv"
mv "$parts/merged.tsv" "$table"
rm "${tables[@]}"
