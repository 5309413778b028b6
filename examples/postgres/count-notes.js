// Counts the notes of a query through a cursor, so that memory use is independent of the table size.
//
//   node count-notes.js 'SELECT subject_id, text FROM noteevents' notes.counts
//
// The connection is configured by the standard environment variables: PGHOST, PGDATABASE, PGUSER and PGPASSWORD.

import { pipeline } from 'node:stream/promises';
import { createCounter, writeCounts } from 'lexitail';
import pg from 'pg';
import QueryStream from 'pg-query-stream';

const [query, output] = process.argv.slice(2);
const client = new pg.Client();
await client.connect();
await using _connection = { [Symbol.asyncDispose]: () => client.end() };
const counter = createCounter();
await pipeline(client.query(new QueryStream(query, [], { batchSize: 1000 })), counter);
const counts = await counter.result();
await writeCounts(output, counts);
console.log(`Counted ${counts.notes.counted} notes into ${output}.`);
