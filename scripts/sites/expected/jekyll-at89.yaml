_posts/2017-03-04-United Kingdom.md: incomplete not_checked@17 missing_image@43 missing_text@305
_posts/2017-04-29-Florence, Italy.md: complete not_checked@18
_posts/2017-06-03-Sydney, Australia.md: complete not_checked@20
_posts/2017-08-08-Singapore.md: complete not_checked@16
_posts/2018-07-06-Tokyo, Japan.md: incomplete not_checked@21 missing_image@49 missing_image@83 missing_text@341 missing_text@347
_posts/2018-09-19-Mumbai, India.md: complete not_checked@18
_posts/2018-12-08-Vietnam.md: complete not_checked@21
_posts/2019-01-06-Jakarta, Indonesia.md: complete not_checked@22
_posts/2019-03-01-Amsterdam.md: complete not_checked@17
_posts/2019-05-31-Seoul, South Korea.md: incomplete not_checked@31 missing_text@767
