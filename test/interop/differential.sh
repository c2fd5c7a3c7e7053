# Each line runs in bash on Howdah and on Apache Hadoop, in turn from the top, and must give the same standard output
# and exit code. `2>&1` holds the messages to the same standard. A line that should fail says so at its end.

printf 'pear fig\nfig\n' > a.txt; printf 'no newline' > b.txt; : > empty; seq 1 400000 > numbers; touch -t 200102030405 a.txt
mkdir -p tree/deep/er tree/void; cp a.txt tree/; cp b.txt 'tree/deep/é + 100%.txt'; cp empty tree/deep/er/
for command in hadoop hdfs yarn mapred; do $command version | sed -n 1p; done

# Making and listing
hdfs dfs -mkdir /work /work/d && hadoop fs -mkdir -p /work/p/q/r /work/d "/user/$(whoami)" 2>&1
hdfs dfs -mkdir /work/d 2>&1 # fails
hdfs dfs -mkdir /work/absent/child 2>&1 # fails
hdfs dfs -put a.txt b.txt empty /work/d 2>&1
hdfs dfs -mkdir -p /work/d/a.txt 2>&1 # fails
hdfs dfs -mkdir -p /work/d/a.txt/below # fails
hdfs dfs -D dfs.blocksize=1m -D dfs.replication=2 -copyFromLocal numbers /work/numbers 2>&1
hdfs dfs -put tree /work 2>&1
hdfs dfs -put a.txt /work/d 2>&1 # fails
hdfs dfs -put absent /work/d # fails
hdfs dfs -put a.txt /work/absent/a.txt # fails
hdfs dfs -put a.txt b.txt /work/numbers 2>&1 # fails
hdfs dfs -put -f b.txt /work/d/a.txt && hdfs dfs -cat /work/d/a.txt && hdfs dfs -put -f a.txt /work/d
echo piped | hdfs dfs -put - /work/piped && hdfs dfs -put -d b.txt /work/direct
hdfs dfs -put -p a.txt /work/kept && hdfs dfs -ls /work/kept
chmod 750 tree/void; touch -t 200102030405 tree/void; hdfs dfs -put -p tree/void /void && hdfs dfs -ls -d /void
hdfs dfs -put a.txt && hdfs dfs -ls && hdfs dfs -ls a.txt ../
hdfs dfs -ls /work /work/p/q/r /work/numbers
hdfs dfs -ls -R /work
hdfs dfs -ls -h /work
hdfs dfs -ls -d /work / && hdfs dfs -ls -C /work/d
hdfs dfs -ls -S /work/d && hdfs dfs -ls -S -r /work/d && hdfs dfs -ls -t -C /work/kept /work/p
hdfs dfs -ls hdfs:///work/d hdfs:/work/d
hdfs dfs -fs "hdfs://$(hdfs dfs -mkdir /absent/child 2>&1 | grep -o '127.0.0.1:[0-9]*')" -ls /work/d
hdfs dfs -ls /work/absent /work/d 2>&1 # fails

# Patterns
hdfs dfs -ls '/work/d/*.txt' '/work/{d,tree}/a.tx?' '/work/d/[^a]*' '/w*/p'
hdfs dfs -ls '/work/*.nothing' 2>&1 # fails
hdfs dfs -ls '/work/{d' # fails

# Reading
hdfs dfs -cat '/work/d/*' /work/piped
hdfs dfs -cat /work/numbers | cksum
hdfs dfs -cat /work/d 2>&1 # fails
hdfs dfs -cat /work/absent 2>&1 # fails
hdfs dfs -get /work/tree back && diff -r tree back && hdfs dfs -copyToLocal /work/piped && cat piped
hdfs dfs -get /work/piped 2>&1 # fails
hdfs dfs -get -f /work/d/b.txt piped && cat piped
hdfs dfs -get -p /work/kept && date -r kept +%Y%m%d%H%M
hdfs dfs -get /work/absent # fails
hdfs dfs -getmerge /work/d merged && cat merged
hdfs dfs -getmerge -nl /work/d /work/piped merged && cat merged
hdfs dfs -getmerge -nl -skip-empty-file /work/d merged && cat merged
hdfs dfs -getmerge /work/tree merged && cat merged
hdfs dfs -du /work
hdfs dfs -du -h -v /work/numbers /work/d
hdfs dfs -du -s '/work/*' && hdfs dfs -du -s -h /work
for flag in d e f s z; do hdfs dfs -test -$flag /work/d/empty; echo $?; done
for flag in d f s z; do hdfs dfs -test -$flag /work/d; echo $?; done
hdfs dfs -test -e /work/absent 2>&1 # fails

# Moving and removing
hdfs dfs -mv /work/piped /work/renamed && hdfs dfs -mv /work/renamed /work/direct /work/p && hdfs dfs -ls /work/p
hdfs dfs -mv /work/d/a.txt /work/d/b.txt 2>&1 # fails
hdfs dfs -mv /work/absent /work/other 2>&1 # fails
hdfs dfs -mv /work/p /work/p/q # fails
hdfs dfs -mv /work/d/a.txt /work/absent/a.txt # fails
hdfs dfs -rm /work/p 2>&1 # fails
hdfs dfs -rm /work/absent /work/p/renamed # fails
hdfs dfs -rm -f /work/absent 2>&1 && hdfs dfs -rm -R /void && hdfs dfs -rm -r -skipTrash '/work/p/*'

# Permissions
hdfs dfs -chmod 600 /work/kept && hdfs dfs -chmod -R g+w,o-rx /work/tree && hdfs dfs -chmod 1777 /work/p
hdfs dfs -chown alice:staff /work/kept && hdfs dfs -chown -R :team /work/tree && hdfs dfs -ls -R /work
hdfs dfs -chmod 999 /work/kept # fails
HADOOP_USER_NAME=bob hdfs dfs -cat /work/kept 2>&1 # fails
HADOOP_USER_NAME=bob hdfs dfs -test -r /work/kept # fails
HADOOP_USER_NAME=bob hdfs dfs -mkdir /work/bobs 2>&1 # fails
HADOOP_USER_NAME=bob hdfs dfs -ls /work/tree/deep 2>&1 # fails
HADOOP_USER_NAME=bob hdfs dfs -chmod 777 /work/kept 2>&1 # fails
HADOOP_USER_NAME=alice hdfs dfs -chown bob /work/kept 2>&1 # fails
HADOOP_USER_NAME=alice hdfs dfs -test -w /work/kept && HADOOP_USER_NAME=alice hdfs dfs -put a.txt /work/p
HADOOP_USER_NAME=bob hdfs dfs -rm /work/p/a.txt 2>&1 # fails
hdfs dfs -D fs.permissions.umask-mode=077 -mkdir -p /work/private/inner && hdfs dfs -ls -d /work/private /work/private/*

# Replication
hdfs dfs -setrep 2 /work/tree /work/kept && hdfs dfs -ls -R /work/tree /work/kept
hdfs dfs -setrep 0 /work/kept # fails

# Appending and truncating
hdfs dfs -appendToFile a.txt b.txt /grown/log 2>&1 && echo piped | hdfs dfs -appendToFile - /grown/log && hdfs dfs -cat /grown/log
hdfs dfs -D dfs.blocksize=1m -appendToFile numbers /grown/long && hdfs dfs -appendToFile numbers /grown/long && hdfs dfs -cat /grown/long | cksum
hdfs dfs -appendToFile a.txt /grown # fails
hdfs dfs -appendToFile absent /grown/log # fails
hdfs dfs -truncate 3145728 /grown/long 2>&1 && hdfs dfs -truncate -w 1500000 /grown/long 2>&1 && hdfs dfs -cat /grown/long | cksum
hdfs dfs -put a.txt /cut && hdfs dfs -truncate 4 /cut 2>&1
hdfs dfs -truncate 0 /grown 2>&1 # fails
hdfs dfs -truncate many /grown/log # fails
hdfs debug recoverLease -path /grown/log -retries 2 2>&1
hdfs debug recoverLease -path /grown/absent # fails
hdfs debug recoverLease > /dev/null # fails

# Checking. The filter takes out times, ids, addresses, and Hadoop's lines about erasure coding and -replicate.
printf '%s\n' '/^FSCK /d; /^Erasure/,/queued/d; /queued/{N;d;}' 's/BP-[^ ]*/BLOCK/; s/127[.0-9]*:[0-9]*(,[^,]*,DISK)?/NODE/g' > same.sed
hdfs dfs -mkdir /grown/void && hdfs dfs -put empty /grown && hdfs dfs -D dfs.replication=7 -put a.txt /grown/seven
hdfs fsck /grown | sed -Ef same.sed
hdfs fsck /grown/void | sed -Ef same.sed
hadoop fsck /grown -files | sed -Ef same.sed
hdfs fsck /grown -files -blocks -locations -openforwrite | sed -Ef same.sed
hdfs fsck /grown/long -files -blocks -racks | sed -Ef same.sed
hdfs fsck /grown -list-corruptfileblocks
hdfs fsck /grown -nonsense # fails

# Administration
hdfs dfsadmin -report -live | grep -E '^(Live|Decommission|Replicated)|Missing blocks' && hadoop dfsadmin -report -dead | tail -n 3
hdfs dfsadmin -safemode enter && hdfs dfsadmin -safemode get && hdfs dfsadmin -report | sed -n 1p && hdfs dfsadmin -saveNamespace
hdfs dfs -mkdir /work/frozen # fails
hdfs dfsadmin -safemode leave && hdfs dfsadmin -safemode wait && hdfs dfsadmin -safemode forceExit
hdfs dfsadmin -rollEdits | tr -d 0-9
mkdir image && hdfs dfsadmin -fetchImage image && ls image | tr 1-9 0
HADOOP_USER_NAME=bob hdfs dfsadmin -safemode enter # fails
hdfs dfsadmin -nonsense # fails

# Mistakes in the command line
hdfs dfs -nonsense # fails
hdfs dfs -ls -y / # fails
hdfs dfs -cat # fails
hdfs dfs -test /work # fails

# Jobs
printf '\xef\xbb\xbfmarked\r\ntab\tform\ffeed  \xc3\xa9\rlone\n\nfig' > odd; hdfs dfs -put odd numbers /work/d
hadoop jar hadoop-mapreduce-examples.jar wordcount -D mapreduce.job.reduces=3 /work/d /work/numbers /work/counts
hdfs dfs -ls /work/counts
hadoop jar hadoop-mapreduce-examples.jar wordcount /work/d /work/counts # fails
hadoop jar hadoop-mapreduce-examples.jar wordcount /work/absent /work/none # fails
hadoop jar hadoop-mapreduce-examples.jar wordcount /work/d # fails
hadoop jar hadoop-mapreduce-examples.jar nonsense > /dev/null # fails
yarn jar hadoop-mapreduce-examples.jar wordcount -D mapreduce.job.reduces=0 '/work/d/?.txt' /work/unsorted
mapred streaming -input /work/d/odd -output /work/streamed -mapper cat -reducer 'uniq -c' > /dev/null
yarn jar hadoop-mapreduce-examples.jar teragen -D mapreduce.job.maps=3 10000 /work/rows
hadoop jar hadoop-mapreduce-examples.jar terasort -D mapreduce.job.reduces=2 /work/rows /sorted > /dev/null
hdfs dfs -cat '/sorted/part-*' | cksum && hdfs dfs -ls '/sorted/part-*' | awk '{ print $2, $8 }'
hadoop jar hadoop-mapreduce-examples.jar teravalidate /sorted /work/report > /dev/null
hadoop jar hadoop-mapreduce-examples.jar teravalidate /work/rows /bad-report > /dev/null
hdfs dfs -cat '/bad-report/part-*' | LC_ALL=C sort | cksum

# Every file that is left, with the output of the jobs
hdfs dfs -get /work all && find all -type f -exec cksum {} + | LC_ALL=C sort -k 3
