source/_posts/CI-CD.md: complete not_checked@27
source/_posts/Systemd.md: complete not_checked@34
source/_posts/一次完整的HTTP事务是怎样一个过程？.md: incomplete not_checked@58 link_changed@247 link_changed@253
source/_posts/敏捷开发.md: complete not_checked@12
