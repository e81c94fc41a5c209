_posts/2013-05-29-Gsoc-2k13.md: complete unstyled@1 not_checked@17 not_checked@17 not_checked@27 not_checked@48
_posts/2013-05-29-hello-world.md: complete unstyled@1 not_checked@18 not_checked@18 not_checked@28 not_checked@49
_posts/2013-06-01-Experiments-with-dbus.md: complete unstyled@1 not_checked@18 not_checked@24 not_checked@32 not_checked@32 not_checked@42 not_checked@63
_posts/2013-06-07-Beginning-with-some-code.md: complete unstyled@1 not_checked@20 not_checked@23 not_checked@27 not_checked@31 not_checked@36 not_checked@47 not_checked@56 not_checked@56 not_checked@66 not_checked@87
_posts/2013-06-17-The-SoC-coding-period-starts-off.md: complete unstyled@1 not_checked@39 not_checked@39 not_checked@49 not_checked@70
_posts/2013-06-19-Changing-PIP-Modes.md: not_published
_posts/2013-06-23-Installation-and-Changes-in-Structure.md: not_published
_posts/2013-06-23-Installation-and-Changes-to-Structure.md: not_published
_posts/2013-06-25-Speakertrack-working.md: not_published
_posts/2013-06-28-Few-Changes.md: not_published
_posts/2013-07-07-Connections-and-calling-methods.md: not_published
_posts/2013-07-10-Working-on-previews-and-plans-ahead.md: not_published
_posts/2013-07-13-testing-testing-testing.md: not_published
_posts/2013-07-15-Sphinx-Documentation.md: not_published
_posts/2013-07-16-Writing-unittests.md: not_published
_posts/2013-07-20-Correcting-lots-of-stuff.md: not_published
_posts/2013-07-20-Exception-Handling-and-Unittests.md: not_published
_posts/2013-07-22-Exception-Handling---connection.py.md: not_published
_posts/2013-07-24-Unittests-Mocking-and-Coverage.md: not_published
_posts/2013-07-27-Makefile,-Unittests-and-Lint.md: not_published
_posts/2013-07-28-SoC-Midterm-Evaluations.md: not_published
_posts/2013-08-03-Installing-Gst-Switch.md: not_published
_posts/2013-08-10-Things-I-am-currently-doing.md: not_published
_posts/2013-08-16-Integration-Testing.md: not_published
_posts/2013-08-17-Integration-Tests---2.md: not_published
_posts/2013-08-19-Integration-Tests---3.md: not_published
_posts/2013-08-21-Integration-Testing-and-Comparing-Videos.md: not_published
_posts/2013-08-22-Integration-Testing---4.md: not_published
_posts/2013-08-23-Travis-CI-and-Coveralls.md: not_published
_posts/2013-08-25-Integration-tests-and-Travis-modifications.md: not_published
_posts/2013-08-27-Testing-building-on-Travis.md: not_published
_posts/2013-08-29-Building-on-Travis-CI.md: not_published
_posts/2013-08-30-Travis-Build-Changed.md: not_published
_posts/2013-08-30-Travis-modifications-and-gcov-coverage.md: not_published
_posts/2013-09-04-C-Coverage,-Travis-Builds.md: not_published
_posts/2013-09-09-Improvements.md: not_published
_posts/2013-09-12-Problems-building-gst-switch.md: not_published
index.html: complete not_checked@5
