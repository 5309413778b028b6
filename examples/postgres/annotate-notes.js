// Annotates the notes that have no annotation yet, and writes the results back in batches. The annotations are the
// checkpoint: after a failure or a kill, run it again.
//
//   CREATE TABLE annotations (row_id int PRIMARY KEY, token_count int, sections jsonb, labels jsonb, error text);
//   node annotate-notes.js lexicon.json
//
// The connection is configured by the standard environment variables: PGHOST, PGDATABASE, PGUSER and PGPASSWORD.

import { pipeline } from 'node:stream/promises';
import { createAnnotator } from 'lexitail';
import pg from 'pg';
import QueryStream from 'pg-query-stream';

const BATCH_SIZE = 500;
const SELECT_NOTES = `SELECT row_id, text FROM noteevents
  WHERE NOT EXISTS (SELECT FROM annotations WHERE annotations.row_id = noteevents.row_id)`;
// The last batch of a killed job can commit after the next job has opened its cursor.
const INSERT_BATCH = `INSERT INTO annotations SELECT * FROM jsonb_populate_recordset(NULL::annotations, $1)
  ON CONFLICT (row_id) DO NOTHING`;

async function openConnection() {
  const client = new pg.Client();
  await client.connect();
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.end() });
}

// A connection that is reading a cursor cannot write.
await using reader = await openConnection();
await using writer = await openConnection();

async function saveResults(results) {
  const batch = [];
  const saveBatch = () => writer.query(INSERT_BATCH, [JSON.stringify(batch.splice(0))]);
  try {
    for await (const { row, tokenCount, sections, labels, error } of results) {
      batch.push({ row_id: row.row_id, token_count: tokenCount, sections, labels, error: error?.message });
      if (batch.length === BATCH_SIZE) await saveBatch();
    }
  } finally {
    await saveBatch();
  }
}

const annotator = createAnnotator({ lexicon: process.argv[2], onError: 'skip' });
await pipeline(reader.query(new QueryStream(SELECT_NOTES, [], { batchSize: 1000 })), annotator, saveResults);
const { counted, skipped } = annotator.statistics;
console.log(`Annotated ${counted} notes, and recorded an error for ${skipped}.`);
