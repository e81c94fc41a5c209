source/documentation/permissions/evaluator.md: complete broken_link@35
source/documentation/permissions/example.md: complete broken_link@182
