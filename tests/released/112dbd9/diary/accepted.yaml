# Known faults, which fail no audit. `auditor accept` adds them, and its --prune removes the mended ones.

# Ask the miller before you add to this file.

- source: '*'
  kind: code_as_text
  quote: 'Code is shown as prose: “logbook open flour logbook sign --as miller”'
  reason: The theme does this to every post
  id: 6f064d39dec4
  marks:
  - any text

- source: '*'
  kind: missing_text
  quote: 'Missing: “Write to the miller if you would like to help on an open day.”'
  reason: The theme does this to every post
  id: b33107f7cc1b
  marks:
  - cc0342039042

- source: letters/autumn.md
  site: letters.example
  kind: gone
  reason: 'Sent by post: “no matter”'
  id: 4e1d3e4a26aa

- source: letters/spring.md
  site: letters.example
  kind: missing_text
  reason: 'Sent by post: “no matter”'
  id: d25d2fdec273
  marks:
  - 1f216df19cbc-1-a38-5c1
  signed_in: true

- source: posts/eels.md
  kind: not_published
  reason: Known before the gate
  id: 584a70bca156

- source: posts/flour.md
  kind: code_altered
  quote: 'Code was altered: “tally add --sack rye”'
  reason: Known before the gate
  id: 568a5d3a0ebe
  marks:
  - 659928e783ca-1-f8e-cba

- source: posts/flour.md
  kind: link_changed
  quote: The link “the minutes” no longer leads to https://example.org/minutes
  reason: Known before the gate
  id: e8860df81ae4
  marks:
  - b77f801dff55-1-2e2-495

- source: posts/flour.md
  kind: missing_code
  quote: 'A line of code is missing: “tally archive”'
  reason: Known before the gate
  id: 14e75f6e2af1
  marks:
  - 7d250d1d3c34-1-55e-c71

# The sluice post is being rewritten.
- source: posts/sluice.md
  kind: meaning_changed
  quote: The number “40” differs in “The gate now rises 40 centimetres with a dozen”
  reason: Known before the gate
  id: 4ca80d496650
  marks:
  - 5f0955632583-1-655-612

- source: posts/sluice.md
  kind: missing_link
  quote: The link “the old survey” to https://example.org/survey is gone
  reason: Known before the gate
  id: 8ac45af47c4f
  marks:
  - 548692c07244-1-737-81b

- source: posts/sluice.md
  kind: raw_markup
  quote: Markdown (bold) is shown raw at “short lengths”
  reason: Known before the gate
  id: 5e38a0fd4a08
  marks:
  - 784668b2fbb8-1-497-37d

- source: posts/sluice.md
  kind: text_changed
  quote: 'Reads differently: “borrowed”'
  reason: Known before the gate
  id: 6e59f4f8440b
  marks:
  - 79f540ace608-1-967-019

- source: posts/sluice.md
  kind: truncated  # The editor closed early.
  quote: The post stops after “of the handle, as the old survey says it should”. Lost from there to the end:…
  reason: Known before the gate
  id: 0e3ce41db176
  marks:
  - d04f5aa0fc3a-19-132-23c

- source: posts/stones.md
  kind: garbled_text
  quote: 'Text is shown in the wrong encoding: “finished we took him to the café across the bridge, where he”'
  reason: Known before the gate
  id: 77f2c745d47a
  marks:
  - b706f2e4b8c1-1-ae2-c20

- source: posts/stones.md
  kind: missing_image
  quote: The image “The runner stone on its back” is missing
  reason: Known before the gate
  id: 1c313f88e058
  marks:
  - 97b920c8493d-1-faf-2bc

- source: posts/stones.md
  kind: structure_lost
  quote: 'The items of a list are run together: “Raise the runner with the crane. ¶ Rub the face with a redde…'
  reason: Known before the gate
  id: 141511180c38
  marks:
  - 1788b075aa53-1-a47-2d7
