content/en/about/index.md: complete broken_link@21
content/es/contacto/index.md: complete broken_link@27
content/es/posts/porque-usar-typer/index.md: incomplete meaning_changed@106
