docs/get-started/async.qmd: complete broken_link@6
docs/get-started/chat.qmd: complete broken_link@23 broken_link@112 broken_link@147 broken_link@147
docs/get-started/chatbots.qmd: complete not_checked@1
docs/get-started/parameters.qmd: complete broken_link@16
docs/get-started/reasoning.qmd: complete broken_link@52 broken_link@65
docs/get-started/scale.qmd: complete broken_link@7 broken_link@17 broken_link@34 broken_link@49 broken_link@68 broken_link@77 broken_link@77 broken_link@113 broken_link@144 broken_link@178 broken_link@178
docs/get-started/stream.qmd: complete broken_link@6 broken_link@7 not_checked@84
docs/get-started/structured-data.qmd: complete broken_link@19
docs/get-started/system-prompt.qmd: complete broken_link@68
docs/get-started/tools.qmd: complete broken_link@125
