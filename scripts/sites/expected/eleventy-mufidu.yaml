posts/ansosmed-id.md: complete broken_link@41
posts/ansosmed.md: complete broken_link@41
posts/bosen-id.md: complete broken_link@42
posts/bosen.md: complete broken_link@42
posts/manusia-id.md: incomplete broken_image@17
posts/manusia.md: incomplete broken_image@17
posts/socmed-id.md: incomplete broken_image@17
posts/socmed.md: incomplete broken_image@17
