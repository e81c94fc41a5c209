docs/guide/components/accordion.md: complete not_checked@1
docs/guide/components/button.md: complete not_checked@1
docs/guide/components/column.md: complete not_checked@1
docs/guide/components/form-fieldset.md: complete not_checked@1
docs/guide/components/form-input.md: complete not_checked@1
docs/guide/components/form-select.md: complete not_checked@1 not_checked@92
docs/guide/components/grid.md: complete not_checked@1
docs/guide/components/image.md: complete not_checked@1 not_checked@72
docs/guide/components/modal.md: complete not_checked@1
docs/guide/components/tabs.md: complete not_checked@1
docs/guide/components/text.md: complete not_checked@1
