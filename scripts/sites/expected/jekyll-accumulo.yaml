_posts/blog/2018-03-16-moving-to-github-issues.md: complete broken_link@5
_posts/blog/2018-03-22-view-metrics-in-grafana.md: complete broken_link@12
_posts/blog/2019-08-12-why-upgrade.md: complete broken_link@18 not_checked@101
_posts/blog/2019-09-10-accumulo-S3-notes.md: complete not_checked@138 not_checked@139
_posts/blog/2020-02-26-accumulo-spark-connector.md: complete not_checked@56
_posts/blog/2024-04-09-does-a-compactor-return-memory-to-OS.md: complete not_checked@193 not_checked@196 not_checked@199 not_checked@202 not_checked@205 not_checked@208 not_checked@211 not_checked@214 not_checked@217 not_checked@220 not_checked@223 not_checked@226 not_checked@229 not_checked@232 not_checked@235
