"""spaCy's blank English pipeline. `time FILE.csv` only tokenizes the notes; `parts FILE` counts the parts of chunks."""

import collections
import csv
import json
import sys

import spacy

csv.field_size_limit(1 << 30)
tokenizer = spacy.blank("en").tokenizer
with open(sys.argv[2], newline="", encoding="utf-8") as file:
    if sys.argv[1] == "time":
        print(sum(len(tokenizer(row["TEXT"].lower())) for row in csv.DictReader(file)))
    else:
        parts = collections.Counter()
        for chunk, count in json.load(file):
            for token in tokenizer(chunk):
                parts[token.text] += count
        print(json.dumps(list(parts.items())))
