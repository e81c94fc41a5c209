documentation/modules/ROOT/pages/02_basics.adoc: complete broken_link@159
documentation/modules/ROOT/pages/04_panache.adoc: complete not_checked@78
documentation/modules/ROOT/pages/08_rest-client.adoc: complete not_checked@75
documentation/modules/ROOT/pages/09_fault-tolerance.adoc: complete not_checked@7
documentation/modules/ROOT/pages/10_health.adoc: complete not_checked@13
documentation/modules/ROOT/pages/11_observability.adoc: complete not_checked@13 broken_link@162 broken_link@162
documentation/modules/ROOT/pages/12_security.adoc: complete not_checked@12
documentation/modules/ROOT/pages/13_security-oidc.adoc: complete not_checked@12 broken_link@50 broken_link@57 broken_link@59 broken_link@289
documentation/modules/ROOT/pages/14_reactive.adoc: complete not_checked@24 not_checked@34
documentation/modules/ROOT/pages/15_reactive-messaging.adoc: complete not_checked@16
documentation/modules/ROOT/pages/16_kafka-and-streams.adoc: complete not_checked@9
documentation/modules/ROOT/pages/19_agents_tools.adoc: complete broken_link@236
