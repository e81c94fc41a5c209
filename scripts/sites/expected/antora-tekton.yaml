documentation/modules/openshift/pages/api.adoc: incomplete truncated@11
documentation/modules/openshift/pages/openshift_pipelines.adoc: complete not_checked@5
documentation/modules/openshift/pages/openshift_triggers.adoc: unobserved
documentation/modules/openshift/pages/setup.adoc: complete not_checked@7 not_checked@9
