content/main_news/2014-03-12-4-8-requires-java-7.md: complete not_checked@1
content/main_news/2014-08-18-update-apache-poi.md: complete not_checked@1 broken_link@21
content/main_news/2017-10-12-zero-day.md: complete not_checked@1
content/main_news/2019-09-06-new-mailing-list.md: complete not_checked@1 broken_link@15
