website/content/en/configurations/custom-environments.md: complete noindex@1
website/content/en/configurations/deploy-in-openshift.md: complete noindex@1
website/content/en/configurations/enable-auto-rotation-secrets.md: complete noindex@1 not_checked@17
website/content/en/configurations/feature-flags.md: complete noindex@1
website/content/en/configurations/getting-certs-and-keys.md: complete noindex@1
website/content/en/configurations/identity-access-modes/_index.md: complete noindex@1
website/content/en/configurations/identity-access-modes/identity-binding-mode.md: complete noindex@1 not_checked@10 not_checked@133
website/content/en/configurations/identity-access-modes/pod-identity-mode.md: complete noindex@1 broken_link@83
website/content/en/configurations/identity-access-modes/service-principal-mode.md: complete noindex@1 not_checked@86
website/content/en/configurations/identity-access-modes/system-assigned-msi-mode.md: complete noindex@1
website/content/en/configurations/identity-access-modes/user-assigned-msi-mode.md: complete noindex@1
website/content/en/configurations/identity-access-modes/workload-identity-mode.md: complete noindex@1 broken_link@124
website/content/en/configurations/ingress-tls.md: complete noindex@1 broken_link@54
website/content/en/configurations/metrics.md: complete noindex@1
website/content/en/configurations/set-env-var.md: complete noindex@1
website/content/en/configurations/sync-multiple-versions.md: complete noindex@1 not_checked@76
website/content/en/configurations/sync-with-k8s-secrets.md: complete noindex@1 not_checked@84
