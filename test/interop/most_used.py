"""The two most used words, in two steps."""
from mrjob.job import MRJob
from mrjob.step import MRStep


class MostUsed(MRJob):
    SORT_VALUES = True

    def steps(self):
        return [
            MRStep(mapper=self.split, combiner=self.add, reducer=self.total),
            MRStep(reducer=self.top),
        ]

    def split(self, _, line):
        self.increment_counter("Mine", "Lines")
        for word in line.split():
            yield word, 1

    def add(self, word, counts):
        yield word, sum(counts)

    def total(self, word, counts):
        yield None, (sum(counts), word)

    def top(self, _, pairs):
        for count, word in sorted(pairs, reverse=True)[:2]:
            yield word, count


if __name__ == "__main__":
    MostUsed.run()
