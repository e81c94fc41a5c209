docs/devstatus.md: complete unstyled@1
docs/examples.md: complete unstyled@1
docs/extras/extras-ex2.md: incomplete unstyled@1 code_altered@50 code_altered@87 missing_embed@135
docs/extras/extras-ex3.md: incomplete unstyled@1 missing_embed@25 code_altered@72 code_altered@75 code_altered@109 code_altered@121
docs/extras/extras-start.md: complete unstyled@1
docs/features/delayed.md: complete unstyled@1
docs/features/python.md: complete unstyled@1
docs/features/rendering.md: complete unstyled@1
docs/features/utilities.md: complete unstyled@1
docs/tutorial/converting.md: complete unstyled@1
