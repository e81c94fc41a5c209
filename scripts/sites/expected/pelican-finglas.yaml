content/2010/lists-or-objects.md: complete not_checked@19 not_checked@22
content/2011/6-ways-to-speed-up-selenium-tests.md: complete not_checked@39
content/2011/getters-and-setters-are-evil.md: complete not_checked@48 not_checked@51
content/2011/smalltalk-conversion-mapped-to-c.md: complete not_checked@56 not_checked@76 not_checked@92 not_checked@104
content/2012/object-discovery.md: complete not_checked@23
content/2012/write-unit-tests-start-deleting-them.md: complete not_checked@29 not_checked@46 not_checked@74
content/2013/the-anti-if-campaign.md: complete not_checked@29 not_checked@52
content/2014/acceptance-testing-need-not-use-the-full-stack.md: incomplete garbled_text@7 garbled_text@7
content/2014/ddd-validation.md: complete not_checked@51
content/2014/dependency-injection-di-containers.md: complete not_checked@66 not_checked@75
content/2014/developer-diaries.md: complete not_checked@36
content/2014/dont-tie-yourself-to-a-framework.md: incomplete structure_lost@19 garbled_text@22 structure_lost@19 garbled_text@22
content/2014/factory-obsession.md: complete not_checked@16 not_checked@22 not_checked@26 not_checked@41 not_checked@47
content/2014/flexible-selenium-tests-via-page-objects.md: complete not_checked@33 structure_changed@34 not_checked@47 not_checked@62
content/2014/i-need-to-stop-misusing-namespaces.md: complete not_checked@21 not_checked@40
content/2014/limit-the-amount-of-dependencies-you-use.md: complete not_checked@24
content/2014/soa-done-badly-vs-soa-done-right.md: complete not_checked@23
content/2014/the-correct-way-to-use-var-in-c.md: complete not_checked@26 not_checked@36 not_checked@45
content/2014/top-down-vs-bottom-up.md: complete not_checked@45 not_checked@57
content/2015/abstract-data-use-not-data-access.md: complete not_checked@74 not_checked@77 not_checked@88 not_checked@92 not_checked@95
content/2015/branch-by-abstraction.md: complete not_checked@23 not_checked@28
content/2015/coding-in-the-real-world.md: complete not_checked@40
content/2015/cqrs-the-simplest-introduction.md: complete not_checked@21 not_checked@26
content/2015/dependency-elimination-principle.md: complete not_checked@40 not_checked@50
content/2015/dry-vs-coupling-in-production-code.md: complete not_checked@26 not_checked@41
content/2015/dry-vs-damp-in-tests.md: complete not_checked@40
content/2015/feature-toggles.md: complete not_checked@23
content/2015/firstordefault-in-linq.md: complete not_checked@16 not_checked@30
content/2015/getters-and-setters-are-evil-redux.md: complete not_checked@38
content/2015/guard-clauses-and-assertions.md: complete not_checked@20 not_checked@40
content/2015/header-interfaces-vs-role-interfaces.md: complete not_checked@19 not_checked@36
content/2015/loops-vs-functional-programming-styles.md: complete not_checked@37 not_checked@44 not_checked@50 not_checked@56
content/2015/randomly-generated-values-in-tests.md: complete not_checked@12 not_checked@61
content/2015/reducing-conditional-logic-to-a-single-location.md: complete not_checked@32 not_checked@36 not_checked@56 not_checked@63
content/2015/reused-abstraction-principle.md: complete not_checked@43
content/2015/the-benefits-of-contract-testing.md: complete not_checked@30
content/2015/the-self-shunt-test-doubles-without-a-framework.md: complete not_checked@25
content/2015/value-object-refactoring.md: complete not_checked@32 not_checked@36
content/2015/you-cannot-iterate-upon-architecture.md: complete not_checked@26
content/2016/constant-object-anti-pattern.md: complete not_checked@17 not_checked@46
content/2016/ddd-events.md: complete not_checked@19 not_checked@25 not_checked@31
content/2016/given-when-then-scenarios-vs-test-fixtures.md: complete not_checked@27 not_checked@52
content/2016/poodr-highlights-part-1.md: complete not_checked@25 not_checked@53
content/2016/singletons-and-the-singleton-lifestyle.md: complete not_checked@19 not_checked@36 not_checked@46
content/2016/validation-is-not-a-cross-cutting-concern.md: complete not_checked@29 not_checked@57
content/2016/x-of-configuration-is-never-used.md: complete not_checked@57
content/2016/you-rarely-need-custom-exceptions.md: incomplete not_checked@12 garbled_text@29 garbled_text@29
