capitulo2.md: incomplete link_changed@19 not_checked@310
