cv.qmd: complete not_checked@38
index.qmd: complete not_checked@35
posts/2024-01-10-website-building-1/index.qmd: complete broken_link@12
posts/photography/2024-01-15-choosing-camera/index.qmd: complete not_checked@13
posts/tech-news/2023-07-21-tech-news-1/index.qmd: complete structure_changed@23
posts/tech-news/2024-02-16-tech-news-8/index.qmd: complete structure_changed@21
posts/tech-news/2024-03-14-tech-news-9/index.qmd: complete structure_changed@28
