src/content/_archive/getting-started/access-keys-method/index.md: incomplete unreadable_in_dark@14 code_split@52 code_split@113
src/content/docs/features/dashboards.md: incomplete unreadable_in_dark@8
src/content/docs/integrations/jira.md: incomplete unreadable_in_dark@6 unreadable_in_dark@137
