content/en/about/index.md: complete broken_link@21
content/es/contacto/index.md: complete broken_link@27
