src/pages/heart-monitors/index.md: not_published
