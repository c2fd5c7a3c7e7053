groups:
  - name: howdah
    rules:
      - alert: HowdahDaemonDown
        expr: up{job="howdah"} == 0
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} does not answer." }
      - alert: HowdahDaemonUnhealthy
        expr: howdah_healthy == 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} does not do its job. Its /health says why." }
      - alert: HowdahNoActiveNameNode
        expr: absent(howdah_active{role="namenode"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "No NameNode is active, so files cannot be read or written." }
      - alert: HowdahNoActiveResourceManager
        expr: count(howdah_nodemanager_containers) unless count(howdah_active{role="resourcemanager"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "No ResourceManager is active, so no task can start." }
      - alert: HowdahMissingBlocks
        expr: howdah_namenode_missing_blocks > 0 and on (instance) howdah_active == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          { summary: "Blocks with no replica: {{ $value }}. hdfs fsck -list-corruptfileblocks names their files." }
      - alert: HowdahBlocksStayUnderReplicated
        expr: howdah_namenode_under_replicated_blocks > 0 and on (instance) howdah_active == 1
        for: 1h
        labels: { severity: warning }
        annotations: { summary: "Blocks with too few replicas: {{ $value }}. Are there enough DataNodes with room?" }
      - alert: HowdahSafeMode
        expr: howdah_namenode_safe_mode == 1 and on (instance) howdah_active == 1
        for: 10m
        labels: { severity: critical }
        annotations: { summary: "HDFS refuses changes. hdfs dfsadmin -safemode get says why." }
      - alert: HowdahDeadDataNodes
        expr: howdah_namenode_dead_datanodes > 0 and on (instance) howdah_active == 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Dead DataNodes: {{ $value }}." }
      - alert: HowdahFailedDisks
        expr: howdah_datanode_failed_disks > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Failed disks of {{ $labels.instance }}: {{ $value }}." }
      - alert: HowdahStorageNearlyFull
        expr: howdah_namenode_remaining_bytes / howdah_namenode_capacity_bytes < 0.1 and on (instance) howdah_active == 1
        for: 15m
        labels: { severity: warning }
        annotations: { summary: "Less than a tenth of HDFS is free." }
      - alert: HowdahCheckpointOverdue
        expr: howdah_namenode_transactions_since_checkpoint > 3e6
        for: 30m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} has saved no image for long, so its next start will be slow." }
      - alert: HowdahUnfitNodeManagers
        expr: howdah_resourcemanager_lost_nodes + howdah_resourcemanager_unhealthy_nodes > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Lost or unhealthy NodeManagers: {{ $value }}." }
      - alert: HowdahHeapNearlyFull
        expr: howdah_heap_used_bytes / howdah_heap_limit_bytes > 0.9
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} is running out of heap. Raise HADOOP_HEAPSIZE." }
