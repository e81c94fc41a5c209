european-acessibility-act.md: incomplete link_changed@1 link_changed@1
