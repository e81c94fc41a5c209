_pages/sitemap.md: complete not_checked@11 not_checked@22
