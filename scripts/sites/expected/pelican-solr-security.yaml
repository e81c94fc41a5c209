content/solr/security/2019-08-14-8-1-1-enable-remote-jmx.md: incomplete unreadable_on_phone@11
content/solr/security/2020-10-12-cve-2020-13957.md: complete broken_link@19 broken_link@20
content/solr/security/2025-01-26-cve-2025-24814.md: incomplete text_changed@16 text_changed@22
content/solr/security/2025-12-09-cve-2025-54988.md: incomplete unreadable_on_phone@52
content/solr/security/2026-05-19-jwt-blockunknown-default.md: complete broken_link@45
