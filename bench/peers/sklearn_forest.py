"""sklearn_forest.py TRAIN TEST: fits a forest to the column `truth` of JSON Lines, and prints its AUC and seconds."""

import json
import sys
import time

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score


def read_examples(path):
    with open(path, encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [row["text"] for row in rows], [row["truth"] for row in rows]


start = time.perf_counter()
texts, truth = read_examples(sys.argv[1])
vectorizer = CountVectorizer(binary=True, min_df=3)
features = vectorizer.fit_transform(texts)
vectorized = time.perf_counter()
forest = RandomForestClassifier(100, n_jobs=-1, random_state=1).fit(features, truth)
fitted = time.perf_counter()
texts, truth = read_examples(sys.argv[2])
auc = roc_auc_score(truth, forest.predict_proba(vectorizer.transform(texts))[:, 1])
print(json.dumps({"auc": auc, "features": vectorized - start, "fit": fitted - vectorized}))
