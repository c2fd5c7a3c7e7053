# Streaming jobs, on Howdah and on Apache Hadoop. `job` prints the name, the checksum and the first bytes of each file
# that a job writes, so those must be the same byte for byte. Hadoop leaves the order of one key's values open, so no
# job here depends on it. See differential.sh for the rules.

stream() { out=$1; shift; hadoop jar hadoop-streaming.jar "$@" -output "/out/$out" > /dev/null && hdfs dfs -get "/out/$out" "$out"; }
job() { stream "$@" && for file in "$1"/*; do cksum "$file"; head -c 400 "$file" | cat -A; done; }
sequence() { name=$1; shift; stream "$name" -D mapreduce.output.fileoutputformat.compress=true "$@" -input /in/numbers -mapper 'sed s/$/\t./' -reducer cat -outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat; }

mkdir -p in/odd in/small in/packed lib/deep; printf 'pear\nfig\n' > in/fruit; seq 1 60000 > in/numbers; : > in/small/empty; for name in a b c; do echo "$name" > "in/small/$name"; done
printf '\xef\xbb\xbfmarked\r\ncrlf\r\nlone\rtab\tone\ttwo\n\n\xff\xfe\x00raw \xc3\xa9\nunended' > 'in/odd/a b+é'; echo hidden > in/odd/_log; printf 'one\ntwo||three|||four||' > in/piped
printf '11.12.1.2\n11.14.2.3\n11.11.4.1\n11.12.1.1\n11.14.2.2\n9.100.3.7\n9.-5.3.8\n9.2.0.9\n' > in/addresses; printf 'b=2=x\na=1\nc\n' > in/pairs
seq 1 500 | gzip > in/packed/a.gz; (seq 501 600 | bzip2; seq 601 90000 | bzip2 -1) > in/packed/b.bz2; hdfs dfs -put in /in
printf '#!/usr/bin/env python3\nimport sys\nfor line in sys.stdin:\n    for digit in line.strip():\n        print(digit + "\\t1")\nprint("reporter:counter:Mine,Maps,2", file=sys.stderr)\nprint("reporter:status:done", file=sys.stderr)\n' > digits.py
printf 'import itertools, sys\nfor key, pairs in itertools.groupby((line.split() for line in sys.stdin), lambda pair: pair[0]):\n    print(key, sum(int(pair[1]) for pair in pairs), sep="\\t")\n' > sum.py
echo zipped > lib/deep/word; python3 -m zipfile -c lib.zip lib; tar czf lib.tgz lib; echo stored | hdfs dfs -put - /stored

job identity -input /in/fruit -mapper cat -reducer cat
job odd-bytes -input /in/odd -mapper cat
job map-only -D mapreduce.job.maps=3 -input /in/numbers -input /in/small/empty -mapper 'wc -l' -reducer NONE
job python -files digits.py,sum.py -input /in/numbers -mapper digits.py -combiner 'python3 sum.py' -reducer 'python3 sum.py' -numReduceTasks 2 2> log && grep 'Maps=' log
job shipped -D mapreduce.job.maps=1 -files "hdfs:///stored#alias" -archives 'lib.zip#zip,lib.tgz' -input /in/fruit -file sum.py -mapper "sh -c 'cat > /dev/null; cat alias zip/lib/deep/word lib.tgz/lib/deep/word; ls sum.py'"
job environment -D my.own-setting=mine -D mapreduce.job.maps=1 -input '/in/small/{a,b},/in/fruit' -cmdenv GREETING=hello -numReduceTasks 0 -mapper "sh -c 'cat; echo \$GREETING \$my_own_setting \${mapreduce_map_input_file##*/} \${map_input_file##*/} \$mapreduce_task_partition \$mapreduce_task_ismap \$mapreduce_job_reduces \${mapreduce_task_attempt_id#*_m_}'"
job separators -D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=3 -D stream.reduce.input.field.separator=: -D stream.reduce.output.field.separator=. -D stream.num.reduce.output.key.fields=2 -D mapreduce.output.textoutputformat.separator=' = ' -input /in/addresses -mapper cat -reducer sort
job partitioner -D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=4 -D map.output.key.field.separator=. -D mapreduce.partition.keypartitioner.options=-k1,2 -D mapreduce.job.reduces=3 -D mapreduce.job.maps=1 -input /in/addresses -mapper cat -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner -lazyOutput
job comparator -D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator -D mapreduce.map.output.key.field.separator=. -D mapreduce.partition.keycomparator.options='-k1,1n -k2,2nr -k4' -input /in/addresses -mapper cat -reducer cat
job aggregate -input /in/numbers -reducer aggregate -mapper "awk '{ print \"LongValueSum:sum\t\" \$1 \"\nDoubleValueSum:half\t\" \$1 / 4 \"\nLongValueMax:max\t\" \$1 \"\nLongValueMin:min\t\" (-\$1) \"\nStringValueMax:last\t\" \$1 \"\nStringValueMin:first\t\" \$1 \"\nUniqValueCount:kinds\t\" \$1 % 7 \"\nValueHistogram:lengths\t\" length(\$1) }'"
job key-value -D mapreduce.input.keyvaluelinerecordreader.key.value.separator== -D stream.map.input.field.separator=, -input /in/pairs -inputformat org.apache.hadoop.mapred.KeyValueTextInputFormat -mapper cat
job n-line -D mapreduce.input.lineinputformat.linespermap=3 -input /in/addresses -inputformat org.apache.hadoop.mapred.lib.NLineInputFormat -mapper 'paste -s' -numReduceTasks 0
job combined -D stream.map.input.ignoreKey=true -input /in/small -inputformat org.apache.hadoop.mapred.lib.CombineTextInputFormat -mapper cat -reducer 'uniq -c'
job delimiter -D textinputformat.record.delimiter='||' -input /in/piped -mapper cat
job compressed -D mapreduce.map.output.compress=true -input /in/packed -mapper cat -reducer cksum
job exit-code -D stream.non.zero.exit.is.failure=false -input /in/fruit -mapper 'grep fig' -reducer 'wc -l'
stream none -D mapreduce.map.maxattempts=1 -input /in/fruit -mapper false # fails
stream identity -input /in/fruit -mapper cat 2> /dev/null || echo refused

# What one system compresses, or writes as a SequenceFile, the other reads
for codec in Gzip Default Snappy; do stream "text-$codec" -D mapreduce.output.fileoutputformat.compress=true -D "mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.${codec}Codec" -input /in/numbers -mapper cat; ls "text-$codec"; done
job crossed-text -input "$(hdfs dfs -mkdir /texts && hdfs dfs -put "$OTHER"/text-* /texts && echo '/texts/*')" -mapper cat -reducer 'uniq -c'
sequence seq-none -D mapreduce.output.fileoutputformat.compress.type=NONE && sequence seq-record -D mapreduce.output.fileoutputformat.compress.type=RECORD
sequence seq-block -D mapreduce.output.fileoutputformat.compress.type=BLOCK -D mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.SnappyCodec
hdfs dfs -mkdir /sequences && hdfs dfs -put "$OTHER"/seq-* /sequences && job crossed-sequences -D mapreduce.job.maps=6 -input '/sequences/*' -inputformat SequenceFileAsTextInputFormat -mapper cat -reducer 'uniq -c'

# The bundled jobs
hadoop jar hadoop-mapreduce-examples.jar pi 2 1000 | grep Estimated
hadoop jar hadoop-mapreduce-examples.jar grep /in/addresses /out/grep '^(\d+)\.' 1 > /dev/null && hdfs dfs -cat '/out/grep/part-*'
hadoop jar hadoop-mapreduce-examples.jar sort -r 1 -outKey org.apache.hadoop.io.Text -outValue org.apache.hadoop.io.Text -outFormat org.apache.hadoop.mapreduce.lib.output.TextOutputFormat /sequences/seq-block /out/sorted > /dev/null && hdfs dfs -cat '/out/sorted/part-*' | cksum
