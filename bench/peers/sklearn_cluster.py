"""Prints the NMI of scikit-learn's NMF and k-means with the notes' categories, as JSON.

Usage: sklearn_cluster.py NOTES.jsonl SEED_COUNT, where each line has `text` and `category`.
"""

import json
import sys

from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

with open(sys.argv[1], encoding="utf-8") as file:
    notes = [json.loads(line) for line in file]
categories = [note["category"] for note in notes]
cluster_count = len(set(categories))
vectorizer = TfidfVectorizer(stop_words="english", min_df=5, sublinear_tf=True)
matrix = vectorizer.fit_transform(note["text"] for note in notes)
scores = {"nmf": [], "kMeans": []}
for seed in range(1, int(sys.argv[2]) + 1):
    weights = NMF(cluster_count, random_state=seed, max_iter=500).fit_transform(matrix)
    scores["nmf"].append(normalized_mutual_info_score(categories, weights.argmax(axis=1)))
    clusters = KMeans(cluster_count, n_init=10, random_state=seed).fit_predict(matrix)
    scores["kMeans"].append(normalized_mutual_info_score(categories, clusters))
print(json.dumps(scores))
