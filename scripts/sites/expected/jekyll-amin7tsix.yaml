_posts/2025-08-24-what-is-an-accelerometer.md: complete not_checked@27
_posts/2025-10-07-single-lens-imaging-frauenkirche.md: complete not_checked@27
_posts/2025-10-12-a-glimpse-into-my-nonlinear-optics-experiment.md: complete not_checked@37
