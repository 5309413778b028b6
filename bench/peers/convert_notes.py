"""Converts a CSV file of notes to JSON Lines or Snappy Parquet: convert_notes.py FORMAT INPUT OUTPUT"""

import sys

import polars as pl

kind, source, target = sys.argv[1:]
notes = pl.scan_csv(source)
if kind == "jsonl":
    notes.sink_ndjson(target)
else:
    notes.sink_parquet(target, compression="snappy")
