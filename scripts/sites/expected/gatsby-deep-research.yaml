src/pages/heart-health/index.md: incomplete truncated@18
src/pages/heart-monitors/index.md: not_published
