documentation/modules/ROOT/pages/blue-green.adoc: complete not_checked@71
documentation/modules/ROOT/pages/building-images.adoc: complete not_checked@50 not_checked@56 not_checked@84 not_checked@95 not_checked@102 not_checked@115 not_checked@133 not_checked@156 not_checked@165 not_checked@180 not_checked@191 not_checked@200 not_checked@209 not_checked@224 not_checked@240
documentation/modules/ROOT/pages/crds.adoc: incomplete missing_code@385 not_checked@385
documentation/modules/ROOT/pages/daemonset.adoc: complete not_checked@12
documentation/modules/ROOT/pages/installation.adoc: complete not_checked@20 not_checked@34 not_checked@43
documentation/modules/ROOT/pages/kubectl.adoc: complete not_checked@189
documentation/modules/ROOT/pages/live-ready.adoc: complete not_checked@89
documentation/modules/ROOT/pages/logs.adoc: complete not_checked@141
documentation/modules/ROOT/pages/resources.adoc: complete not_checked@233
documentation/modules/ROOT/pages/rolling-updates.adoc: complete not_checked@38
documentation/modules/ROOT/pages/service-magic.adoc: complete not_checked@177
documentation/modules/ROOT/pages/taints-affinity.adoc: complete not_checked@13 not_checked@345 not_checked@497 not_checked@502 not_checked@532
