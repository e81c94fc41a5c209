title: The tide mill
theme: minima
village: Saltcote
collections:
  notes: {output: true, permalink: /notes/:name/}
defaults:
  - {scope: {path: ""}, values: {layout: post}}
