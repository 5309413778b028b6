#!/usr/bin/env bash
# Runs the examples on a private PostgreSQL server, which listens only on a socket in a temporary directory.
# Requires initdb, pg_ctl and psql on the PATH, a built checkout, and a non-root user (for PostgreSQL).
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
temp_directory=$(mktemp -d)
trap 'pg_ctl stop --silent -D "$temp_directory/data" -m immediate || true; rm -rf "$temp_directory"' EXIT
cd "$temp_directory"

cp "$script_directory/package.json" "$script_directory"/*.js .
npm pkg delete dependencies.lexitail
npm install --silent --no-audit --no-fund
ln -s "$script_directory/../.." node_modules/lexitail
run_lexitail() { node node_modules/lexitail/dist/cli/lexitail.cjs "$@"; }

export PGHOST=$temp_directory PGPORT=5432 PGDATABASE=postgres PGUSER=example
initdb -D data -U example -A trust -E UTF8 --no-locale --no-sync > /dev/null
pg_ctl start --silent -D data -l server.log -o "-k $temp_directory -c listen_addresses="

run_lexitail simulate notes --notes 3000 --mixed -o notes.csv
psql --quiet -v ON_ERROR_STOP=1 <<'SQL'
CREATE TABLE noteevents (row_id int, subject_id int, hadm_id int, chartdate date, charttime timestamp,
  storetime timestamp, category text, description text, cgid int, iserror text, text text);
\copy noteevents FROM 'notes.csv' CSV HEADER
SQL

node count-notes.js 'SELECT subject_id, text FROM noteevents' database.counts
run_lexitail count notes.csv -o file.counts
cmp database.counts file.counts
echo 'ok: the cursor gives the counts of the file'

late_failure='SELECT text, 1 / (2500 - row_number() OVER ()) AS fails FROM noteevents'
if node count-notes.js "$late_failure" failed.counts 2> error.log; then
  echo 'expected the count to fail when the query fails' >&2
  exit 1
fi
grep -q 'division by zero' error.log
test ! -e failed.counts
echo 'ok: a query that fails midway fails the count, and leaves no file'

echo '{ "categories": { "diabetes": { "terms": ["diabetes"] } } }' > lexicon.json
run_query() { psql --no-align --tuples-only --field-separator , -v ON_ERROR_STOP=1 -c "$1"; }
# The trigger slows the job, so that it is still running when it is killed.
psql --quiet -v ON_ERROR_STOP=1 <<'SQL'
CREATE TABLE annotations (row_id int PRIMARY KEY, token_count int, sections jsonb, labels jsonb, error text);
CREATE FUNCTION delay_insert() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END';
CREATE TRIGGER delay_insert AFTER INSERT ON annotations EXECUTE FUNCTION delay_insert();
SQL
node annotate-notes.js lexicon.json &
job=$!
until [ "$(run_query 'SELECT count(*) FROM annotations')" -ge 1500 ]; do kill -0 $job; sleep 0.05; done
kill -KILL $job
wait $job 2> /dev/null || true
test "$(run_query 'SELECT count(*) FROM annotations')" -lt 3000
node annotate-notes.js lexicon.json
run_query "SELECT row_id, token_count, labels->'diabetes'->>'label' FROM annotations ORDER BY row_id" > database.csv
run_lexitail annotate notes.csv --lexicon lexicon.json --format csv | tail -n +2 | cut -d , -f 1,2,4 > file.csv
cmp database.csv file.csv
echo 'ok: a job that is killed halfway and resumed gives each note one annotation, equal to that of the file'
