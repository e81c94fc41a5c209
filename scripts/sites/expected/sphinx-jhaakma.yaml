docs/components/categories/categories.rst: complete not_checked@4
docs/components/components.rst: complete not_checked@5
docs/components/pages/pages.rst: unobserved
docs/components/settings/classes/KeyBinder.rst: complete broken_link@41
docs/components/settings/classes/ParagraphField.rst: complete broken_link@19
docs/components/settings/classes/Slider.rst: complete broken_link@21
docs/components/settings/classes/TextField.rst: complete broken_link@23
docs/components/settings/settings.rst: complete not_checked@8
docs/components/templates/templates.rst: complete not_checked@4
docs/example.rst: not_published
docs/index.rst: complete not_checked@10
docs/variables/variables.rst: complete not_checked@6
