content/posts/automating-deployments-with-terraform-and-ansible/index.md: incomplete draft_is_live@1
content/posts/kubernetes/deploying-a-jenkins-server-to-a-kubernetes-cluster.md: incomplete draft_is_live@1
content/posts/kubernetes/deploying-a-static-website-to-a-kubernetes-cluster.md: incomplete draft_is_live@1
content/posts/kubernetes/kubernetes-and-cloud-native-architecture-for-beginners.md: incomplete draft_is_live@1
