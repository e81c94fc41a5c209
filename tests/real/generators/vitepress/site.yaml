build: |
  mkdir public && cp "$PICTURE" public/
  vitepress build --outDir out
posts: posts
address: /posts/{}.html
losses:
  containers.md:
    missing_text:
      - The loft door opens outwards onto a drop of six metres.
      - Damp grain heats up in the bin and can catch fire.
      - The bins were lined with zinc in the last century.
      - ["<!--@include: ../parts/rules.md-->", ""]
  code.md:
    missing_code:
      - "bin.turn_over() # [!code focus]\n"
      - "pnpm add grain-probe\n"
      - ["probe.js#reading", "probe.js#nothing"]
