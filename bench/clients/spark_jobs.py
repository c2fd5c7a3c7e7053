"""Runs a job once to warm Spark up, and then prints the seconds of each further run."""
import sys
import time

from pyspark.sql import SparkSession, functions

job, source, target, rounds = sys.argv[1:]
spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.memory", "4g")
    .config("spark.sql.shuffle.partitions", 2)
    .config("spark.ui.enabled", False)
    .getOrCreate()
)


def wordcount(lines):
    words = lines.select(functions.explode(functions.split("value", " ")).alias("word"))
    return words.groupBy("word").count().select(functions.concat_ws("\t", "word", "count"))


def terasort(lines):
    return lines.sort("value")


for run in range(1 + int(rounds)):
    started = time.perf_counter()
    {"wordcount": wordcount, "terasort": terasort}[job](spark.read.text(source)).write.mode("overwrite").text(target)
    if run > 0:
        print(time.perf_counter() - started)
