<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/export/1.2/">
<channel><title>The mill diary</title><link>https://diary.example</link><wp:wxr_version>1.2</wp:wxr_version>
<item>
  <title>The wheel</title><link>https://diary.example/wheel/</link>
  <content:encoded><![CDATA[<!-- wp:paragraph -->
<p>The wheel has forty buckets, and three of them leak.</p>
<!-- /wp:paragraph -->

<!-- wp:latest-posts /-->]]></content:encoded>
  <wp:post_id>1</wp:post_id><wp:post_name>wheel</wp:post_name><wp:post_type>post</wp:post_type>
  <wp:status>publish</wp:status><wp:post_password></wp:post_password>
  <wp:post_date_gmt>2026-03-04 09:00:00</wp:post_date_gmt><wp:post_modified_gmt>2026-03-05 10:00:00</wp:post_modified_gmt>
</item>
<item>
  <title>The café</title><link>https://diary.example/cafe/</link>
  <content:encoded><![CDATA[The café opens at ten.

[code]tally add --sack rye[/code]

[gallery ids="4,5"]

It closes when the scones run out.]]></content:encoded>
  <wp:post_id>2</wp:post_id><wp:post_name>cafe</wp:post_name><wp:post_type>post</wp:post_type>
  <wp:status>publish</wp:status><wp:post_password></wp:post_password>
  <wp:post_date_gmt>2026-03-04 09:00:00</wp:post_date_gmt><wp:post_modified_gmt>2026-03-05 10:00:00</wp:post_modified_gmt>
</item>
<item>
  <title>The accounts</title><link>https://diary.example/accounts/</link>
  <content:encoded><![CDATA[<p>The roof took all that the flour brought in.</p>]]></content:encoded>
  <wp:post_id>3</wp:post_id><wp:post_name>accounts</wp:post_name><wp:post_type>post</wp:post_type>
  <wp:status>private</wp:status><wp:post_password></wp:post_password>
  <wp:post_date_gmt>2026-03-04 09:00:00</wp:post_date_gmt><wp:post_modified_gmt>2026-03-05 10:00:00</wp:post_modified_gmt>
</item>
<item>
  <title>Otters</title><link>https://diary.example/otters/</link>
  <content:encoded><![CDATA[<p>Something has been leaving fish heads on the sill.</p>]]></content:encoded>
  <wp:post_id>4</wp:post_id><wp:post_name>otters</wp:post_name><wp:post_type>post</wp:post_type>
  <wp:status>draft</wp:status><wp:post_password></wp:post_password>
  <wp:post_date_gmt>0000-00-00 00:00:00</wp:post_date_gmt><wp:post_modified_gmt>2026-03-05 10:00:00</wp:post_modified_gmt>
</item>
<item>
  <title>Visiting</title><link>https://diary.example/visiting/</link>
  <content:encoded><![CDATA[<p>Leave your bicycle by the pump.</p>]]></content:encoded>
  <wp:post_id>5</wp:post_id><wp:post_name>visiting</wp:post_name><wp:post_type>page</wp:post_type>
  <wp:status>publish</wp:status><wp:post_password></wp:post_password>
  <wp:post_date_gmt>2026-03-04 09:00:00</wp:post_date_gmt><wp:post_modified_gmt>2026-03-05 10:00:00</wp:post_modified_gmt>
</item>
</channel>
</rss>
