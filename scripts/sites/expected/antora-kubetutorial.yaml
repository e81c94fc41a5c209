documentation/modules/ROOT/pages/blue-green.adoc: complete not_checked@10 not_checked@65 not_checked@69
documentation/modules/ROOT/pages/building-images.adoc: incomplete not_checked@16 code_altered@50 code_altered@56 code_altered@84 code_altered@95 code_altered@102 code_altered@115 code_altered@133 code_altered@156 code_altered@165 code_altered@180 code_altered@191 code_altered@200 code_altered@209 code_altered@224 code_altered@240
documentation/modules/ROOT/pages/configmap.adoc: complete not_checked@53 not_checked@59 not_checked@121 not_checked@233
documentation/modules/ROOT/pages/crds.adoc: incomplete not_checked@41 not_checked@47 not_checked@53 text_changed@122 not_checked@158 text_changed@162 not_checked@163 not_checked@163 not_checked@274 missing_code@385 not_checked@385 not_checked@484 text_changed@489 not_checked@490 not_checked@490 code_altered@543 code_altered@558
documentation/modules/ROOT/pages/daemonset.adoc: complete not_checked@12
documentation/modules/ROOT/pages/ingress.adoc: complete not_checked@84
documentation/modules/ROOT/pages/installation.adoc: incomplete not_checked@7 not_checked@10 not_checked@20 missing_text@27 not_checked@34 not_checked@43
documentation/modules/ROOT/pages/jobs-cronjobs.adoc: incomplete not_checked@22 not_checked@24 not_checked@32 not_checked@40 text_changed@44 not_checked@45 not_checked@45 not_checked@168 text_changed@172 not_checked@173 not_checked@173 code_altered@231 code_altered@233 code_altered@289
documentation/modules/ROOT/pages/kubectl.adoc: incomplete not_checked@155 not_checked@161 not_checked@179 missing_code@189
documentation/modules/ROOT/pages/live-ready.adoc: complete not_checked@8 not_checked@29 not_checked@35 not_checked@35 not_checked@52 not_checked@83 not_checked@87 not_checked@223 not_checked@352 not_checked@358 not_checked@358 not_checked@401 not_checked@407 not_checked@407
documentation/modules/ROOT/pages/logs.adoc: complete not_checked@135 not_checked@139
documentation/modules/ROOT/pages/resources.adoc: complete not_checked@35 not_checked@65 not_checked@191 not_checked@207 not_checked@221 not_checked@227 not_checked@231 not_checked@295
documentation/modules/ROOT/pages/rolling-updates.adoc: complete not_checked@7 not_checked@26 not_checked@32 not_checked@36 not_checked@46 not_checked@69 not_checked@220
documentation/modules/ROOT/pages/secrets.adoc: incomplete not_checked@23 not_checked@25 not_checked@63 not_checked@68 text_changed@111 not_checked@256 not_checked@262 not_checked@262
documentation/modules/ROOT/pages/service-magic.adoc: complete not_checked@171 not_checked@175
documentation/modules/ROOT/pages/service.adoc: complete not_checked@10 not_checked@110
documentation/modules/ROOT/pages/statefulset.adoc: complete not_checked@25 not_checked@27 not_checked@35 not_checked@345 not_checked@351 not_checked@351 not_checked@368
documentation/modules/ROOT/pages/taints-affinity.adoc: complete not_checked@13 not_checked@20 not_checked@122 not_checked@130 not_checked@345 not_checked@437 not_checked@497 not_checked@502 not_checked@532 not_checked@609 not_checked@713
documentation/modules/ROOT/pages/volumes-persistentvolumes.adoc: incomplete not_checked@31 not_checked@33 not_checked@40 not_checked@57 not_checked@62 not_checked@62 not_checked@230 not_checked@238 not_checked@238 not_checked@280 not_checked@394 not_checked@402 not_checked@407 not_checked@407 not_checked@446 not_checked@450 text_changed@457 not_checked@461 not_checked@514 not_checked@530 not_checked@582 not_checked@591 not_checked@629 not_checked@673 not_checked@698 text_changed@760 text_changed@816 text_changed@870 text_changed@905
