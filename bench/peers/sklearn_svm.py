"""sklearn_svm.py TRAIN TEST words|topics COLUMN...: prints the test AUC of a calibrated linear SVM for each column."""

import json
import sys

from sklearn.calibration import CalibratedClassifierCV
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC


def read_rows(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


training_path, test_path, kind, *columns = sys.argv[1:]
training_rows, test_rows = read_rows(training_path), read_rows(test_path)
if kind == "words":
    vectorizer = TfidfVectorizer(min_df=3, sublinear_tf=True)
else:
    vectorizer = make_pipeline(
        CountVectorizer(min_df=3, stop_words="english"),
        LatentDirichletAllocation(75, random_state=1, n_jobs=-1),
        FunctionTransformer(lambda proportions: proportions**0.5),
    )
training_features = vectorizer.fit_transform([row["text"] for row in training_rows])
test_features = vectorizer.transform([row["text"] for row in test_rows])
aucs = {}
for column in columns:
    labels = [row[column] for row in training_rows]
    search = GridSearchCV(LinearSVC(), {"C": [1 / 27, 1 / 9, 1 / 3, 1]}, scoring="roc_auc", refit=False)
    svm = LinearSVC(**search.fit(training_features, labels).best_params_)
    model = CalibratedClassifierCV(svm, ensemble=False).fit(training_features, labels)
    aucs[column] = roc_auc_score([row[column] for row in test_rows], model.predict_proba(test_features)[:, 1])
print(json.dumps(aucs))
