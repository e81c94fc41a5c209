docs/applications.md: complete not_checked@3
docs/contributing.md: complete not_checked@100
docs/index.md: complete not_checked@16
docs/middleware.md: complete not_checked@1
docs/release-notes.md: complete not_checked@1
docs/sponsorship.md: incomplete unreadable_on_phone@10 not_checked@126
docs/testclient.md: complete not_checked@3
docs/third-party-packages.md: incomplete missing_text@228
