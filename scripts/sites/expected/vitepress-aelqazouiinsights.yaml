docs/0-definitions.md: complete broken_link@21
docs/5-networking/2-load-balancer-metal-lb.md: complete not_checked@11
docs/8-storage/1-distributed-block-storage-longhorn.md: complete not_checked@11
docs/9-monitoring/6-log-collection-and-distribution-fluentbit-fluentd.md: incomplete raw_markup@91
