content/posts/attention-in-transformers.md: complete not_checked@35
content/posts/what_are_diffusion_models.md: complete not_checked@27
