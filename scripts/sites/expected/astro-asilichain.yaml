src/content/docs/api-reference/authentication.mdx: complete unstyled@1 not_checked@65
src/content/docs/api-reference/eudr/verify-gfw.mdx: complete unstyled@1 not_checked@12
src/content/docs/api-reference/payments/status.mdx: complete unstyled@1 not_checked@12
src/content/docs/developer/contracts/credit-score.mdx: complete unstyled@1 not_checked@36
src/content/docs/developer/failure-modes.mdx: complete unstyled@1
src/content/docs/developer/integrations/kotani-pay.mdx: complete unstyled@1 not_checked@12
src/content/docs/developer/rwa/index.mdx: complete unstyled@1
src/content/docs/overview/competitive.mdx: complete unstyled@1
src/content/docs/overview/eudr.mdx: complete unstyled@1
src/content/docs/overview/projected-metrics.mdx: complete unstyled@1
