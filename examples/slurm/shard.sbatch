#!/usr/bin/env bash
#SBATCH --job-name plasmob
#SBATCH --cpus-per-task 2
#SBATCH --mem 2G
#SBATCH --time 1:00:00
# Arguments: the folder for the shards, their number, and plasmob's command line.
set -euo pipefail
parts=$1 shards=$2 shard=$SLURM_ARRAY_TASK_ID

# Not every cluster confines a job to its CPUs, so the threads are named.
plasmob "${@:3}" --shard "$shard/$shards" -j "$SLURM_CPUS_PER_TASK" -o "$parts/$shard.tsv"
