src/content/_archive/getting-started/access-keys-method/index.md: complete code_split@52 code_split@113
