docs/update/update-capi-cluster.md: complete not_checked@72
docs/update/update-cluster-pod.md: complete structure_changed@59
