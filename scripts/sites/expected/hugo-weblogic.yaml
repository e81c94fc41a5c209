documentation/4.0/content/developer/_index.md: complete not_checked@15
documentation/4.0/content/developer/crd-schemas.md: complete broken_link@13
