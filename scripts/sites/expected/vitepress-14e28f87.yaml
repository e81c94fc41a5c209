docs/AbsoluteCenter.md: complete not_checked@3 not_checked@16
docs/Breadcrumb.md: complete not_checked@3 not_checked@36 not_checked@42 not_checked@48 not_checked@54 not_checked@60
docs/ColorPicker.md: complete not_checked@3 not_checked@19 not_checked@23
docs/EmptyState.md: complete not_checked@3 not_checked@16
docs/Group.md: complete not_checked@3 not_checked@16
docs/NumberInput.md: complete not_checked@3 not_checked@27 not_checked@31 not_checked@35 not_checked@39 not_checked@43
docs/ProgressCircle.md: complete not_checked@3 not_checked@16
docs/Select.md: complete not_checked@3 not_checked@24 not_checked@30 not_checked@36
docs/Stack.md: complete not_checked@3 not_checked@16
docs/TagsInput.md: complete not_checked@3 not_checked@25 not_checked@31
