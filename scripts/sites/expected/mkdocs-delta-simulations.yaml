docs/UH-60M/Aircraft Systems/Multi Function Display.md: complete structure_changed@8
docs/faq.md: complete not_checked@12
