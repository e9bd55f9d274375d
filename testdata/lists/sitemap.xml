<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://example.com/</loc></url>
  <url><loc>https://example.com/shoes?colour=red&amp;size=9</loc></url>
  <url><loc>https://example.com/go/offer</loc></url>
</urlset>
