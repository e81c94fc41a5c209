content/blueprints/portfolio-redesign-2026.md: unobserved
content/blueprints/template.md: unobserved
content/en/blog/resilient-microservices.md: complete structure_changed@14
content/en/projects/banking-modernization.md: complete structure_changed@22
content/en/projects/batch-payment-infrastructure.md: complete structure_changed@22
content/en/projects/financial-microservices-k8s.md: complete structure_changed@22
content/en/projects/hsbc-digital-banking.md: complete structure_changed@22
content/en/projects/quizzer-ai-interview-system.md: complete structure_changed@22
content/es/blog/resilient-microservices.md: unobserved
content/es/projects/banking-modernization.md: unobserved
content/es/projects/batch-payment-infrastructure.md: unobserved
content/es/projects/financial-microservices-k8s.md: unobserved
content/es/projects/hsbc-digital-banking.md: unobserved
content/es/projects/quizzer-ai-interview-system.md: unobserved
content/internal/architecture.md: unobserved
content/internal/constitution.md: unobserved
content/internal/workflow.md: unobserved
