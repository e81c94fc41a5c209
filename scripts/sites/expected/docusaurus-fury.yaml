docs/guide/DEVELOPMENT.md: incomplete duplicate_post@1
docs/guide/graalvm_guide.md: incomplete duplicate_post@1
docs/guide/java_serialization_guide.md: incomplete duplicate_post@1 broken_link@214
docs/guide/row_format_guide.md: incomplete duplicate_post@1
docs/guide/scala_guide.md: incomplete duplicate_post@1
docs/guide/xlang_serialization_guide.md: incomplete duplicate_post@1
docs/guide/xlang_type_mapping.md: incomplete duplicate_post@1 not_checked@24
