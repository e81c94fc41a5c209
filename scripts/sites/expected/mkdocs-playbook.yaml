docs/code-reviews/recipes/azure-pipelines-yaml.md: complete not_checked@1
docs/code-reviews/recipes/csharp.md: complete not_checked@1
docs/code-reviews/recipes/go.md: complete not_checked@1
docs/code-reviews/recipes/java.md: complete not_checked@1
docs/code-reviews/recipes/javascript-and-typescript.md: complete not_checked@1
docs/code-reviews/recipes/markdown.md: complete not_checked@1
docs/code-reviews/recipes/python.md: complete not_checked@1
