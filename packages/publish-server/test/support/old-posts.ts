// Posts as other editors store them. Each has "teh" once in its first paragraph.

export const BLOCK_POST = `<!-- wp:paragraph {"metadata":{"name":"Lead"}} -->
<p>We rewired teh <a href="https://example.com/?a=1&amp;b=2" target="_blank" rel="noopener">shed</a>: caf&eacute; lights, <code>230 V</code> and *no* fuse.</p>
<!-- /wp:paragraph -->

<!-- wp:heading {"level":3} -->
<h3 class="wp-block-heading" id="parts">Parts needed</h3>
<!-- /wp:heading -->

<!-- wp:list -->
<ul class="wp-block-list"><!-- wp:list-item -->
<li>Cable</li>
<!-- /wp:list-item -->

<!-- wp:list-item -->
<li>Clips</li>
<!-- /wp:list-item --></ul>
<!-- /wp:list -->

<!-- wp:code -->
<pre class="wp-block-code"><code>measure &gt; log.txt

    repeat &#91;twice]</code></pre>
<!-- /wp:code -->

<!-- wp:embed {"url":"https://vimeo.com/1","type":"video"} -->
<figure class="wp-block-embed"><div class="wp-block-embed__wrapper">
https://vimeo.com/1
</div></figure>
<!-- /wp:embed -->

<!-- wp:group {"layout":{"type":"flex"}} -->
<div class="wp-block-group"><!-- wp:html -->
<button onclick="count()">Count along</button>

    <script>function count() { return 1 < 2; }</script>
<!-- /wp:html --></div>
<!-- /wp:group -->

<!-- wp:shortcode -->
[gallery ids="7,8"]
<!-- /wp:shortcode -->`;

export const CLASSIC_POST = `A line with teh slip.\r
Another, after a break.\r
\r
2. no list, 6 * 7 * 8, __main__ and D:\\tmp\\_y\r
\r
[caption id="c" width="200"]<img class="size-full" src="uploads/b.png" /> An owl[/caption]\r
\r
<script src="https://example.com/widget.js"></script>`;

/** Text that a draft's dialects would take for something else. */
export const LOOKALIKES = [
  "100%% sure, and 5%% more",
  "%% not a comment",
  "$x$ and $$y$$ and \\(z\\) and \\[w\\]",
  "==plain== and ~~kept~~",
  "[[no link]] and ![[no image]] and [^1] and ^[no note]",
  "{{< figure >}} and {% raw %} and {# c #} and {/* d */}",
  ":smile: at www.example.com or https://example.com/a_b",
  "# no heading, > no quote, <b>no tag</b> and <!-- no comment -->",
  "[!NOTE] and [toc]",
];

/** Each kind of private comment that can stand inside a line. */
export const PRIVATE_COMMENTS = [
  "%%SECRET%%",
  '%%ask "SECRET" first%%',
  "<!-- SECRET -->",
  "{>> SECRET <<}",
  "{/* SECRET */}",
  "{% comment %}SECRET{% endcomment %}",
  "{% # SECRET %}",
  "{::comment}SECRET{:/comment}",
  "{# SECRET #}",
  "{{/* SECRET */}}",
  "{{< comment >}}SECRET{{< /comment >}}",
];
