#!/usr/bin/env bash
# Runs the job on two real executors. Requires Java and PySpark's spark-submit on the PATH, and a built checkout.
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT
cd "$temp_directory"

mkdir bin
printf '#!/bin/sh\nexec node "%s" "$@"\n' "$script_directory/../../dist/cli/lexitail.cjs" > bin/lexitail
chmod +x bin/lexitail
export PATH="$temp_directory/bin:$PATH" SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost

submit_job() {
  spark-submit --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false --conf spark.task.maxFailures=1 \
    "$script_directory/count_notes.py" "$@" > spark.log 2>&1
}

lexitail simulate notes --notes 2000 --mixed -o notes.csv
options=(--group-by category --where 'iserror!=1')
submit_job notes.csv spark.counts "${options[@]}" || { tail -40 spark.log; exit 1; }
lexitail count notes.csv "${options[@]}" -o one-pass.counts
# After its first line, a counts file has the words, their counts and their sources.
cmp <(tail -n +2 spark.counts) <(tail -n +2 one-pass.counts)
cmp <(lexitail merge spark.counts --format csv) <(lexitail merge one-pass.counts --format csv)
grep -q 'partition 3' spark.counts
echo 'ok: the merged partitions give the one-pass counts'

printf 'kind,text\na,one\na,two\n"free\ntext",three\n' > invalid.csv
if submit_job invalid.csv invalid.counts --group-by kind; then
  echo 'expected the job to fail when a partition fails' >&2
  exit 1
fi
grep -q 'found free text' spark.log
test ! -e invalid.counts
echo 'ok: one failed partition fails the job, and leaves no file'
