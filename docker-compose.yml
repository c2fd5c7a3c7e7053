# docker compose up --build --wait
# docker compose exec namenode bash      a shell with hdfs, hadoop, yarn and howdah
name: howdah

x-daemon: &daemon
  image: howdah:local
  pull_policy: never
  init: true

x-health: &health
  interval: 5s
  timeout: 20s
  start_period: 60s

x-datanode: &datanode
  <<: *daemon
  command: howdah daemon datanode
  healthcheck: { <<: *health, test: howdah ready datanode }

x-nodemanager: &nodemanager
  <<: *daemon
  command: howdah daemon nodemanager
  healthcheck: { <<: *health, test: howdah ready nodemanager }

services:
  namenode:
    <<: *daemon
    build: { context: ., dockerfile: deploy/Dockerfile }
    command: howdah daemon namenode --format-if-empty
    healthcheck: { <<: *health, test: howdah ready namenode }
    volumes: [namenode:/data]

  secondarynamenode:
    <<: *daemon
    command: howdah daemon secondarynamenode
    healthcheck: { <<: *health, test: howdah ready secondarynamenode }
    volumes: [secondarynamenode:/data]

  resourcemanager:
    <<: *daemon
    command: howdah daemon resourcemanager
    healthcheck: { <<: *health, test: howdah ready resourcemanager }

  historyserver:
    <<: *daemon
    command: howdah daemon historyserver
    healthcheck: { <<: *health, test: howdah ready historyserver }

  # A DataNode and a NodeManager with the same WORKER count as one machine, for placing blocks and tasks.
  datanode-1: { <<: *datanode, environment: { WORKER: worker-1 }, volumes: [datanode-1:/data] }
  datanode-2: { <<: *datanode, environment: { WORKER: worker-2 }, volumes: [datanode-2:/data] }
  datanode-3: { <<: *datanode, environment: { WORKER: worker-3 }, volumes: [datanode-3:/data] }
  nodemanager-1: { <<: *nodemanager, environment: { WORKER: worker-1 } }
  nodemanager-2: { <<: *nodemanager, environment: { WORKER: worker-2 } }
  nodemanager-3: { <<: *nodemanager, environment: { WORKER: worker-3 } }

volumes:
  namenode:
  secondarynamenode:
  datanode-1:
  datanode-2:
  datanode-3:
