_posts/2017-07-08-big-data.md: complete not_checked@54
_posts/2020-01-07-autopilot.md: complete structure_changed@46
