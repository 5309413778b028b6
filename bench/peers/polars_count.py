"""Counts the words of a table of notes as the paper tokenizer does, with the fastest Polars query."""

import sys

import polars as pl

path = sys.argv[1]
scan = {"parquet": pl.scan_parquet, "jsonl": pl.scan_ndjson}.get(path.rsplit(".")[-1])
notes = scan(path) if scan else pl.scan_csv(path, infer_schema=False)
text = next(name for name in notes.collect_schema().names() if name.lower() == "text")

chunks = (
    notes.select(chunk=pl.col(text).str.replace_all(r"\[\*\*(?s:.*?)\*\*\]|___+|\n", " ").str.split(" "))
    .explode("chunk")
    .group_by("chunk")
    .len()
)
# Like lexitail, it normalises each distinct chunk once.
word = pl.col("chunk").str.to_lowercase().str.replace_all(r"[^\p{L}\p{M}\p{N}]+", "")
word = word.str.replace(r"^\p{N}+$", "digit").str.replace_all(r"\p{N}", "D")
words = chunks.group_by(word=word).agg(pl.col("len").sum()).filter(pl.col("word") != "").collect(engine="streaming")
print(words["len"].sum(), len(words))
