"""Spark writes numbers to the path that it is given, and prints their sum as it reads them back."""
import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[2]").config("spark.ui.enabled", False).getOrCreate()
spark.range(1000).write.parquet(sys.argv[1])
print(spark.read.parquet(sys.argv[1]).groupBy().sum().first()[0])
