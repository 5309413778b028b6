// Recognizes the earlier output of each command, which is all that it may replace without --force.

import { closeSync, openSync, readSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { COUNTS_MAGIC } from '../io/format-detection.js';

export interface OutputKind {
  /** A noun phrase that completes "FILE is not". */
  description: string;
  matchesFile(path: string): boolean;
}

const HEAD_BYTES = 1 << 14;

/** Returns the first bytes of a file as Latin-1, decompressed if it is gzipped, or '' on any error. */
function readHead(path: string): string {
  try {
    using resources = new DisposableStack();
    const descriptor = resources.adopt(openSync(path, 'r'), closeSync);
    const buffer = Buffer.alloc(HEAD_BYTES);
    const head = buffer.subarray(0, readSync(descriptor, buffer));
    const isGzipped = head[0] === 0x1f && head[1] === 0x8b;
    return (isGzipped ? gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }) : head).toString('latin1');
  } catch {
    return '';
  }
}

/** A file is of the kind if its first bytes start with a string in `signatures`, or match a pattern in it. */
function defineKind(description: string, ...signatures: (string | RegExp)[]): OutputKind {
  return {
    description,
    matchesFile(path) {
      const head = readHead(path);
      return signatures.some((signature) =>
        typeof signature === 'string' ? head.startsWith(signature) : signature.test(head),
      );
    },
  };
}

/** Matches JSON Lines, or a JSON array with a row per line, whose first row has the property `key`. */
function createJsonRowPattern(key: string): RegExp {
  const lookaheads = ['id', 'category', 'label', key].map((name) => `(?=.*"${name}":)`);
  return new RegExp(`^(\\[\\n)?\\{${lookaheads.join('')}`);
}

/** What a command that found no row wrote to a .json file. */
const EMPTY_JSON_ARRAY = /^\[\]\n$/;

export const OUTPUT_KINDS = {
  counts: defineKind('a counts file', COUNTS_MAGIC),
  classifier: defineKind('a classifier', '{"format":"lexitail-classifier"'),
  ngramModel: defineKind('a model from ngram train', '# lexitail-ngram '),
  vectors: defineKind('a model from mine embed', /^\d+ \d+\n/),
  sidecar: defineKind('the metadata of a model from mine embed', /^\{\s*"format": "lexitail-embedding"/),
  labels: defineKind(
    'an output of mine label',
    /^id,category,label,(mentions,)?term,start,end,/,
    'id,category,label,notes,positive,',
    createJsonRowPattern('mentions'),
    createJsonRowPattern('evidence'),
  ),
  predictions: defineKind(
    'an output of mine predict',
    /^id,category,label,probability[,\n]/,
    createJsonRowPattern('probability'),
  ),
  annotations: defineKind(
    'an output of annotate',
    /^id,tokenCount,sections[,\n]/,
    /^(\[\n)?\{"id":.*"tokenCount":\d+,"sections":\[/,
  ),
  clusters: defineKind(
    'an output of duplicates',
    'cluster,id\n',
    /^(\[\n)?\{"cluster":1,"id":/,
    EMPTY_JSON_ARRAY,
  ),
  sections: defineKind(
    'an output of sections',
    'id,section,header,headerStart,start,end,parent',
    /^(\[\n)?\{"id":.*"section":.*"headerStart":\d+,"start":/,
    EMPTY_JSON_ARRAY,
  ),
  deidentifier: defineKind('a model from deid train', '{"format":"lexitail-deidentifier"'),
  // Identified notes can have the same columns, so the file must have a mask too.
  deidentifiedNotes: defineKind(
    'an output of deid with masks',
    /^(row,(.*,)?text\n|(\[\n)?\{"row":\d+,)[\s\S]*\[\*\*[A-Z_]+\*\*\]/,
  ),
  disagreements: defineKind('an output of mine evaluate', 'id,disagreement\n'),
  topicModel: defineKind('a model from topics train', '{"format":"lexitail-topics"'),
  topicProportions: defineKind(
    'an output of topics infer',
    'id,topic,tokens,topic_1,',
    /^(\[\n)?\{"id":.*,"tokens":\d+,"proportions":\[/,
  ),
  topicClusters: defineKind(
    'an output of topics cluster',
    'id,cluster,share\n',
    /^(\[\n)?\{"id":.*,"cluster":\w+,"share":/,
  ),
  planFigure: defineKind('a figure from plan', /^<svg [^>]*aria-label="Capture /),
  report: defineKind(
    'a report from analyze, compare or fit',
    /^<!doctype html>\n.*content="default-src 'none';[^>]*><link rel="icon" href="data:,"/,
  ),
  draws: defineKind('a list of numbers from simulate', /^[\d.e+\n-]+$/, /^\[[\d.e+,-]*(\]\n?)?$/),
  // Real notes can have the same header, so the constant cells of the first synthetic row must match too.
  syntheticNotes: defineKind(
    'an output of simulate notes',
    /^ROW_ID,SUBJECT_ID,HADM_ID,[\w,]+\n1,1,100001,2[\d-]{9},,,[^,]+,Report,,,/,
    /^\{"ROW_ID":1,"SUBJECT_ID":1,"HADM_ID":100001,"CHARTDATE":"2[\d-]{9}","CHARTTIME":"","STORETIME":"",/,
  ),
};
