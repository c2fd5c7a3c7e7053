<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.jobhistory.address</name><value>historyserver:10020</value></property>
  <property><name>mapreduce.jobhistory.bind-host</name><value>0.0.0.0</value></property>
</configuration>
