_posts/dynamic-routing.md: incomplete broken_image@13
_posts/hello-world.md: incomplete broken_image@13
_posts/preview.md: incomplete broken_image@13
