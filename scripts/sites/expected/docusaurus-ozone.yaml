docs/04-user-guide/02-integrations/README.mdx: complete not_checked@11
