? docs/organization/teams/backoffice/services/people-management/data-analytics/performance-indicators/engagement-profesionales.md
: incomplete missing_link@44 broken_link@46 broken_link@68
docs/organization/teams/tech-talent-services/index.md: complete broken_link@22 broken_link@42 broken_link@43 broken_link@44 broken_link@45 broken_link@46
docs/organization/teams/tech-talent-services/metrics-and-kpis/objetivo.md: complete structure_changed@12 structure_changed@17 structure_changed@35 structure_changed@41
docs/organization/workforce/index.md: complete broken_link@12 broken_link@19 broken_link@21 broken_link@23 broken_link@30 broken_link@31 broken_link@32 broken_link@36 broken_link@37 broken_link@38 broken_link@39
