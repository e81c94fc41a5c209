chapter2.md: incomplete unreadable_in_dark@5
chapter3.md: incomplete unreadable_in_dark@3 link_changed@37 link_changed@38
chapter5.md: incomplete unreadable_in_dark@4
chapter7.md: incomplete unreadable_in_dark@9
intro.md: complete unstyled@1 not_checked@19
