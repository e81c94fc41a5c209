site/_docs/cpp-tools.md: incomplete meaning_changed@54
site/_docs/java-tools.md: incomplete meaning_changed@143
