# Keys of the user's own stand beside the auditor's, some of them close to keys that came later.
site: The mill diary
defaults:
  source: weir.md
posts:
  - id: truncated
    url: http://127.0.0.1:45935/truncated
  - id: missing_text
    url: http://127.0.0.1:45935/missing_text
  - id: missing_code
    url: http://127.0.0.1:45935/missing_code
  - id: code_altered
    url: http://127.0.0.1:45935/code_altered
  - id: missing_link
    url: http://127.0.0.1:45935/missing_link
  - id: missing_image
    url: http://127.0.0.1:45935/missing_image
  - id: duplicated
    url: http://127.0.0.1:45935/duplicated
  - id: raw_markup
    url: http://127.0.0.1:45935/raw_markup
  - id: title_mismatch
    url: http://127.0.0.1:45935/title_mismatch
  - id: unpublished
    url: http://127.0.0.1:45935/unpublished
  - id: text_changed
    url: http://127.0.0.1:45935/text_changed
  - id: link_changed
    url: http://127.0.0.1:45935/link_changed
  - id: code_as_text
    url: http://127.0.0.1:45935/code_as_text
  - id: code_split
    url: http://127.0.0.1:45935/code_split
  - id: whole
    date: 25 July 2026
    link: https://example.org/notes
    parts: 3
    dialect: Yorkshire
    published:
      - url: http://127.0.0.1:45935/whole
        profile: mill
  - id: planned
