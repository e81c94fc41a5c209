project:
  type: website
  output-dir: out
  render: [posts/*.md, posts/*.qmd]
  resources: [katex]
website:
  title: The tide mill
  search: false
format:
  html:
    toc: true
    html-math-method: {method: katex, url: /katex/}
