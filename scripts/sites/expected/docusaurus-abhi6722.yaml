blog/2018-12-19-webdriverio-v5-released.md: unobserved
docs/_wdio-delta-reporter-service.md: complete not_checked@18
docs/api/browser/_debug.md: complete not_checked@16
