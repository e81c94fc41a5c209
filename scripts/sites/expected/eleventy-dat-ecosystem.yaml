posts/2014-03-08-sloan-funding.md: incomplete broken_feed@1
posts/2014-08-19-dat-alpha.md: complete not_checked@28
posts/2016-11-11-reflections-from-international-data-week-2016.md: complete not_checked@38
posts/2017-01-09-preview-the-new-dat-cli.md: complete not_checked@35
posts/2017-02-12-dat-desktop-is-here.md: complete not_checked@25
posts/2017-03-08-berlin-hack-week.md: complete structure_changed@22
posts/2017-05-08-a-public-dat-peer.md: complete not_checked@18
posts/2017-10-11-new-website.md: incomplete raw_markup@19 raw_markup@19
posts/2017-10-20-oct-recently.md: complete broken_link@34
posts/2018-02-13-css-board.md: complete broken_link@40
posts/2018-03-05-css-community-call-03-2018.md: complete broken_link@27
posts/2018-05-24-code-for-science-society-community-call.md: complete broken_link@22 broken_link@23
posts/2018-06-11-may-community-call-recap.md: complete broken_link@12 broken_link@12 broken_link@12 broken_link@35 broken_link@37
posts/2018-08-30-community-call-september-7th-2018.md: complete broken_link@33 broken_link@33 broken_link@33
posts/2018-10-18-whyspace-mozfesthouse.md: complete broken_link@12 broken_link@27 broken_link@32 broken_link@34 broken_link@34
posts/2019-03-05-caracara-react-dat-automerge.md: incomplete broken_link@52 code_altered@114 broken_link@155 broken_link@155 code_altered@114
posts/2019-04-14-getting-dat-to-work-in-new-environments.md: complete broken_link@64
posts/2020-08-22-dat-conference-the-summary.md: incomplete text_changed@19 text_changed@19
