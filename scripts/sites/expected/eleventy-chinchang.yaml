posts/2014-12-31-2014-year-in-review.md: complete not_checked@49
posts/2015-06-08-search-in-jekyll-blog.md: incomplete missing_code@20 missing_code@39 missing_code@79 code_altered@100 broken_link@100 missing_code@100 missing_code@113 missing_code@120
