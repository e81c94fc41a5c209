src/site/antora/modules/ROOT/pages/blog/20231202-apache-common-logging-1.3.0.adoc: complete broken_link@91
src/site/antora/modules/ROOT/pages/blog/20231214-announcing-support-from-the-stf.adoc: complete broken_link@38
src/site/antora/modules/ROOT/pages/blog/index.adoc: complete not_checked@20
