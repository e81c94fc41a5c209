src/posts/devops/k3s-rancher.md: incomplete link_changed@41 text_changed@68 text_changed@68
src/posts/devops/kubernetes-cmd.md: incomplete text_changed@97 text_changed@102 text_changed@97 text_changed@102
