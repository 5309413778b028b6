"""Counts each partition of a table of notes with lexitail, and merges the results into one counts file.

    spark-submit count_notes.py NOTES OUTPUT [options of lexitail count]

NOTES is Parquet, or CSV with a header. Every executor, and the driver, needs `lexitail` on its PATH.
"""

import contextlib
import subprocess
import sys
import tempfile

from pyspark.sql import SparkSession, functions


def run_lexitail(arguments, chunks):
    """Writes `chunks` to lexitail's stdin and returns its stdout. A non-zero exit fails the task and the job."""
    pipe = subprocess.PIPE
    with subprocess.Popen(["lexitail", *arguments], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        # lexitail writes nothing until its input ends, so writing before reading cannot deadlock.
        with contextlib.suppress(BrokenPipeError):
            process.stdin.writelines(chunks)
        output, message = process.communicate()
    if process.returncode != 0:
        raise RuntimeError(message.decode().strip() or f"lexitail exited with code {process.returncode}")
    return output


def count_partition(index, rows, options):
    arguments = ["count", "-", "--input-format", "json", "--shard", f"partition {index}", "-o", "-"]
    # Spark gives each task one core.
    yield run_lexitail([*arguments, "--threads", "1", *options], (f"{row.json}\n".encode() for row in rows))


def merge_counts(first, second):
    with tempfile.NamedTemporaryFile() as file:
        file.write(first)
        file.flush()
        return run_lexitail(["merge", file.name, "-", "--threads", "1", "-o", "-"], [second])


def main(source, target, *options):
    spark = SparkSession.builder.appName("lexitail").getOrCreate()
    if source.endswith((".csv", ".csv.gz")):
        notes = spark.read.csv(source, header=True, multiLine=True, escape='"', mode="FAILFAST")
        # A CSV file with line breaks in its fields is read as one partition.
        notes = notes.repartition(2 * max(2, spark.sparkContext.defaultParallelism))
    else:
        notes = spark.read.parquet(source)

    # Null fields are kept, so that every partition has every column.
    lines = notes.select(functions.to_json(functions.struct("*"), {"ignoreNullFields": "false"}).alias("json"))
    shards = lines.rdd.mapPartitionsWithIndex(lambda index, rows: count_partition(index, rows, options))
    counts = shards.treeReduce(merge_counts)
    subprocess.run(["lexitail", "merge", "-", "-o", target], input=counts, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
