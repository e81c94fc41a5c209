hosts: [stackoverflow.com, stackexchange.com, serverfault.com, superuser.com, askubuntu.com, mathoverflow.net, stackapps.com]
recognise: "body.question-page #question[data-questionid]"
title: "#question-header h1"
chrome: aside.js-post-notice
unrendered: footnote
markers:
  signed_in: .s-topbar--item.s-user-card
  signed_out:
    - selector: script
      containing: '"isAnonymous"\s*:\s*true'
posts:
  - address: (?:^/a/|^/questions/\d+/[^/?#]+/|#(?:answer-)?)(?P<id>\d+)
    body: ["#answer-POST_ID .js-post-body", '[data-answerid="POST_ID"]', "#answer-POST_ID"]
    neighbours: "#question .js-post-body, [data-answerid] .js-post-body"
    markers:
      removed: "#answer-POST_ID.deleted-answer" # Its author is still shown it.
      more_pages: "#answers .s-pagination, .pager-answers"
  - address: ^/
    body: "#question .js-post-body"
    has_title: true
    markers:
      removed: "#question.deleted-answer"
