website/versioned_docs/version-0.6/qdp/examples.md: incomplete raw_markup@7
