<?xml version="1.0" encoding="UTF-8"?>
<!-- The settings of docker-compose.yml. After a change: docker compose up, with the option to build. -->
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://howdah</value></property>
  <property><name>fs.trash.interval</name><value>1440</value></property>
  <property><name>hadoop.tmp.dir</name><value>/data</value></property>
  <property><name>howdah.gateway.bind-host</name><value>0.0.0.0</value></property>
  <!-- The containers have a network to themselves, and only 127.0.0.1 is published. -->
  <property><name>howdah.security.trusted-network</name><value>true</value></property>
  <property><name>howdah.ha.lease</name><value>5s</value></property>
  <!-- A container that comes back with another address leaves its connections silent. -->
  <property><name>ipc.client.rpc-timeout.ms</name><value>20000</value></property>
</configuration>
