docs/concepts/boolean.md: complete not_checked@11
docs/concepts/column_names.md: complete not_checked@5
docs/concepts/improve_group_by_operation.md: complete not_checked@15
docs/concepts/null_handling.md: complete not_checked@32
docs/concepts/order_dependence.md: complete not_checked@25
docs/concepts/pandas_index.md: complete not_checked@21
