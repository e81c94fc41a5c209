blog/_posts/2020-04-20-first-release.adoc: complete not_checked@73
blog/_posts/2023-07-24-durable-incrementality.adoc: complete not_checked@15
