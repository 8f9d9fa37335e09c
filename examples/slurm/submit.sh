#!/usr/bin/env bash
# Submits an array job that scores one large file in shards, and a job that merges them into FOLDER/TASK.tsv.
# Prints the id of the merging job. Further options go to plasmob.
set -euo pipefail
if (($# < 4)); then
    echo "Usage: $0 classify|trans|mob|iea CONTIGS SHARDS FOLDER [OPTION...]" >&2
    exit 2
fi
task=$1 contigs=$2 shards=$3 folder=$4
here=$(dirname "$0")
for option in "${@:5}"; do
    case ${option%%=*} in
        --genes | --windows | --counts | --pool)
            echo "$0: only one row for each record can be merged, so $option cannot be used" >&2
            exit 2
            ;;
    esac
done

mkdir -p "$folder"
# A folder of its own keeps the shards of an earlier or a parallel run out of the merge.
parts=$(mktemp -d "$folder/$task.shards.XXXXXX")
# Slurm reads % in the name of a log as a pattern.
logs=${parts//%/%%}
array=$(sbatch --parsable --array "1-$shards" --output "$logs/%a.log" \
    "$here/shard.sbatch" "$parts" "$shards" "$task" "$contigs" "${@:5}")
sbatch --parsable --dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes --output "$logs/merge.log" \
    "$here/merge.sbatch" "$parts" "$shards" "$folder/$task.tsv"
