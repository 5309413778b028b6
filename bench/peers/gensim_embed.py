"""The gensim baseline of the embedding benchmark, with lexitail's default settings.

phrases SENTENCES OUT   joins phrases in two passes; a blank line ends a note, and OUT has one note per line
train NOTES MODEL N     trains on N threads in corpus_file mode, gensim's fastest
score MODEL RATINGS     prints the Spearman correlation of cosines with ratings, and the pairs covered
"""

import json
import sys

from gensim.models import KeyedVectors, Phrases, Word2Vec
from scipy.stats import spearmanr


def score_phrase(worda_count, wordb_count, bigram_count, len_vocab, min_count, corpus_word_count):
    """The word2phrase score. gensim's default scorer multiplies by the size of the vocabulary instead."""
    return (bigram_count - min_count) * corpus_word_count / (worda_count * wordb_count)


def join_phrases(source, target):
    with open(source, encoding="utf8") as lines:
        sentences = [line.split() for line in lines]
    for _ in range(2):
        model = Phrases(sentences, min_count=5, threshold=100, scoring=score_phrase).freeze()
        sentences = [model[sentence] for sentence in sentences]
    with open(target, "w", encoding="utf8") as out:
        out.writelines(" ".join(sentence) + " " if sentence else "\n" for sentence in sentences)


def train_model(source, target, threads):
    model = Word2Vec(
        corpus_file=source, sg=1, vector_size=100, window=10, min_count=5, negative=5, sample=1e-3, epochs=5,
        workers=int(threads),
    )
    model.wv.save_word2vec_format(target, binary=True)


def score_model(model, ratings):
    vectors = KeyedVectors.load_word2vec_format(model, binary=True)
    with open(ratings, encoding="utf8") as lines:
        rows = [line.lower().split("\t") for line in lines]
    known = [(vectors.similarity(a, b), float(rating)) for a, b, rating in rows if a in vectors and b in vectors]
    print(json.dumps({"spearman": round(spearmanr(*zip(*known))[0], 3), "pairs": len(known)}))


{"phrases": join_phrases, "train": train_model, "score": score_model}[sys.argv[1]](*sys.argv[2:])
