<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://diary.example/sluice/</loc></url>
<url><loc>https://diary.example/flour/</loc></url>
<url><loc>https://diary.example/stones/</loc></url>
<url><loc>https://diary.example/swallows/</loc></url>
</urlset>
