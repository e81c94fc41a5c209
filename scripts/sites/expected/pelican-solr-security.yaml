content/solr/security/2017-02-15-cve-2017-3163.md: complete missing_from_feed@1
content/solr/security/2017-07-07-cve-2017-7660.md: complete missing_from_feed@1
content/solr/security/2017-09-18-cve-2017-9803.md: complete missing_from_feed@1
content/solr/security/2017-10-12-zero-day.md: complete missing_from_feed@1
content/solr/security/2017-10-18-cve-2017-9803.md: complete missing_from_feed@1
content/solr/security/2017-10-26-cve-2016-6809.md: complete missing_from_feed@1
content/solr/security/2018-04-08-cve-2018-1308.md: complete missing_from_feed@1
content/solr/security/2019-02-12-cve-2017-3164.md: complete missing_from_feed@1
content/solr/security/2019-03-06-cve-2019-0192.md: complete missing_from_feed@1
content/solr/security/2019-07-31-cve-2019-0193.md: complete missing_from_feed@1
content/solr/security/2019-08-14-8-1-1-enable-remote-jmx.md: incomplete unreadable_on_phone@11 missing_from_feed@1
content/solr/security/2019-09-09-cve-2019-12401.md: complete missing_from_feed@1
content/solr/security/2019-11-18-cve-2019-12409.md: complete missing_from_feed@1
content/solr/security/2019-12-30-cve-2019-17558.md: complete missing_from_feed@1
content/solr/security/2020-08-14-cve-2020-13941.md: complete missing_from_feed@1
content/solr/security/2020-10-12-cve-2020-13957.md: complete broken_link@19 broken_link@20 missing_from_feed@1
content/solr/security/2021-04-12-cve-2021-27905.md: complete missing_from_feed@1
content/solr/security/2021-04-12-cve-2021-29262.md: complete missing_from_feed@1
content/solr/security/2021-04-12-cve-2021-29943.md: complete missing_from_feed@1
content/solr/security/2021-12-10-cve-2021-44228.md: complete missing_from_feed@1
content/solr/security/2021-12-18-cve-2021-44548.md: complete missing_from_feed@1
content/solr/security/2022-11-20-cve-2022-39135.md: complete missing_from_feed@1
content/solr/security/2024-01-12-cve-2023-50290.md: complete missing_from_feed@1
content/solr/security/2024-02-08-cve-2023-50291.md: complete missing_from_feed@1
content/solr/security/2024-02-08-cve-2023-50292.md: complete missing_from_feed@1
content/solr/security/2024-02-08-cve-2023-50298.md: complete missing_from_feed@1
content/solr/security/2024-02-08-cve-2023-50386.md: complete missing_from_feed@1
content/solr/security/2024-04-12-cve-2024-31391.md: complete missing_from_feed@1
content/solr/security/2024-10-14-cve-2024-45216.md: complete missing_from_feed@1
content/solr/security/2024-10-14-cve-2024-45217.md: complete missing_from_feed@1
content/solr/security/2025-01-26-cve-2024-52012.md: complete missing_from_feed@1
content/solr/security/2025-01-26-cve-2025-24814.md: incomplete text_changed@16 text_changed@22 missing_from_feed@1
content/solr/security/2025-12-09-cve-2025-54988.md: incomplete unreadable_on_phone@52 missing_from_feed@1
content/solr/security/2026-01-20-cve-2026-22022.md: complete missing_from_feed@1
content/solr/security/2026-01-20-cve-2026-22444.md: complete missing_from_feed@1
content/solr/security/2026-05-19-jwt-blockunknown-default.md: complete broken_link@45 missing_from_feed@1
