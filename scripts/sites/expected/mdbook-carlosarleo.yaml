src/appendix-b-wff-paper.md: incomplete meaning_changed@103
src/appendix-c-reasoning-traces/trace-1-gm4n14k.md: incomplete meaning_changed@15 meaning_changed@212 meaning_changed@517 meaning_changed@624 meaning_changed@647
src/appendix-c-reasoning-traces/trace-2-nwj3amw.md: incomplete meaning_changed@15 meaning_changed@214 meaning_changed@224 meaning_changed@519 meaning_changed@628 meaning_changed@651
src/appendix-c-reasoning-traces/trace-3-fwg70l5.md: incomplete meaning_changed@15 meaning_changed@214 meaning_changed@224 meaning_changed@519 meaning_changed@628 meaning_changed@651
