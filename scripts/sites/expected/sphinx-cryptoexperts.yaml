docs/index.rst: complete not_checked@182
docs/source/arithmetic.rst: complete not_checked@4
docs/source/bitwise.rst: complete not_checked@4
docs/source/circuit.rst: complete not_checked@4
docs/source/const_manager.rst: complete not_checked@4
docs/source/location.rst: complete not_checked@4
docs/source/node.rst: complete not_checked@4
docs/source/operation.rst: complete not_checked@4
docs/source/param.rst: complete not_checked@4
docs/source/transformers.rst: complete not_checked@4
docs/source/tuto-p1_bitwise-circuit.rst: complete not_checked@16
docs/source/tuto-p1_boolean-circuit.rst: complete not_checked@16
docs/source/tuto-p1_builtin-circuit.rst: complete not_checked@29
docs/source/tuto-p2_new-circuit-type.rst: complete broken_link@196 broken_link@263 not_checked@320
