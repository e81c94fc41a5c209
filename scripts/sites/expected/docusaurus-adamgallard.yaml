docs/events-planning/calendar.md: complete not_checked@13
docs/group-information/leadership-team.md: incomplete link_changed@95
docs/introduction/what-is-scouts.md: complete not_checked@30
