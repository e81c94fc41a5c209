src/blogs/2020-04-22-blackout-docker-container-with-iptables/index.md: incomplete raw_markup@115
src/blogs/2021-05-07-keto-permission-manager/index.md: complete not_checked@85
