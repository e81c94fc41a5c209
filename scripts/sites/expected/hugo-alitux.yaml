content/en/about/index.md: complete broken_link@21
content/es/contacto/index.md: complete broken_link@27
content/es/posts/cambiar-titulo-tab-odoo15/index.md: complete broken_card@1
content/es/posts/despliegue-basico-django-docker-traefik-cloudflare/index.md: complete broken_card@1
content/es/posts/docker-python/index.md: complete broken_card@1
content/es/posts/linea-con-devolucion-odoo-15/index.md: complete broken_card@1
content/es/posts/odoo16-docker-cloudflare-colgado/index.md: complete broken_card@1
content/es/posts/paquete-python-editable/index.md: complete broken_card@1
content/es/posts/parsear-texto-python-markdownv2-telegram/index.md: complete broken_card@1
content/es/posts/porque-usar-typer/index.md: incomplete broken_card@1 meaning_changed@106
content/es/posts/traefik-lets-encrypt/index.md: complete broken_card@1
content/es/posts/tuneles-cloudflare-raspberry-pi/index.md: complete broken_card@1
content/es/posts/usuarios-unicos-django/index.md: complete broken_card@1
