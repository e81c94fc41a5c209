docs/en/guide/alert-formatting.md: complete broken_card@1
docs/en/guide/configuration.md: complete broken_card@1
docs/en/guide/dashboard.md: incomplete broken_card@1 broken_link@3 raw_markup@65
docs/en/guide/discord-setup.md: complete broken_card@1
docs/en/guide/interaction.md: complete broken_card@1
docs/en/guide/introduction.md: complete broken_card@1
docs/en/guide/organizations.md: complete broken_card@1
docs/en/guide/setup.md: complete broken_card@1
docs/en/guide/skills.md: complete broken_card@1
docs/en/guide/slack-setup.md: complete broken_card@1
docs/en/guide/team-management.md: complete broken_card@1
docs/en/guide/telegram-setup.md: complete broken_card@1
docs/guide/alert-formatting.md: complete broken_card@1
docs/guide/configuration.md: complete broken_card@1
docs/guide/dashboard.md: incomplete broken_card@1 broken_link@3 raw_markup@65
docs/guide/discord-setup.md: complete broken_card@1
docs/guide/interaction.md: complete broken_card@1
docs/guide/introduction.md: complete broken_card@1
docs/guide/organizations.md: complete broken_card@1
docs/guide/setup.md: complete broken_card@1
docs/guide/skills.md: complete broken_card@1
docs/guide/slack-setup.md: complete broken_card@1
docs/guide/team-management.md: complete broken_card@1
docs/guide/telegram-setup.md: complete broken_card@1
