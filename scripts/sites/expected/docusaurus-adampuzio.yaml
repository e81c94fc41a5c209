docs/entities/command/02-installation.mdx: complete not_checked@15
