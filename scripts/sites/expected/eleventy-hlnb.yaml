src/_examples/writing.md: complete unstyled@1
src/writings/2018/06/2018-06-29-anzac-day.md: complete unstyled@1
src/writings/2018/06/2018-06-29-ehealth-systems.md: complete unstyled@1
src/writings/2018/07/2018-07-24-css-grid-experiment.md: complete unstyled@1
src/writings/2019/05/2019-05-27-giving-your-hads-some-help.md: complete unstyled@1
src/writings/2024/11/2024-11-24-building-modern-personal-site-with-11ty.md: complete unstyled@1
src/writings/2024/12/2024-12-christmas-card.md: complete unstyled@1
src/writings/2024/12/2024-12-end-of-year-post.md: not_published
src/writings/2025/01/2025-01-05-the-moment-everything-changed.md: not_published
src/writings/2025/01/2025-01-16-my-journey.md: not_published
src/writings/2025/01/2025-01-29-Recognising-invisible-wounds.md: not_published
src/writings/2025/02/2025-02-07-knitting-therapy.md: not_published
src/writings/2025/02/2025-02-21-stoic-lessons.md: not_published
src/writings/2025/03/2025-03-07-veteran-life.md: not_published
src/writings/2025/03/2025-03-21-digital-art.md: not_published
src/writings/2025/04/2025-04-07-meditation-practice.md: not_published
src/writings/2025/04/2025-04-21-nature-healing.md: not_published
src/writings/2025/05/2025-05-07-therapy-journey.md: not_published
src/writings/2025/05/2025-05-21-code-meets-emotion.md: not_published
src/writings/2025/06/07062025-knitting-styles.md: not_published
src/writings/2025/07/28072025-whatwishIknew.md: not_published
src/writings/2025/09/07092025-letting-go-guilt.md: not_published
src/writings/2025/10/2025-10-07-stocism-freemansonry.md: not_published
src/writings/2025/12/2025-12-07-returning-to-myself.md: not_published
src/writings/2025/12/2025-12-23-2025-12-23-a-quiet-christmas.md: not_published
src/writings/2025/12/2025-12-23-2025-12-23-closing-the-year-gently-a-2025-reflection.md: not_published
