title: The tide mill
theme: minima
kramdown: {input: kramdown}
collections:
  notes: {output: true, permalink: /notes/:name/}
defaults:
  - {scope: {path: ""}, values: {layout: post, render_with_liquid: false}}
