website/docs/demos.md: complete not_checked@43 not_checked@68
website/docs/quick-start.md: complete broken_link@187
