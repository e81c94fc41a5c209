content/2017-10-27T18:50-script-async-defer-other.md: complete not_checked@14
content/2017-11-05T12:35-configuration-of-iterm2.md: complete not_checked@38
content/2018-01-29T14:03-expose-local-server-with-https.md: complete not_checked@59
