/** What React streams in the place of a part that is not ready. Whether a part needs one is a matter of timing. */
const PLACEHOLDER = /<!--\$\?-->.*?<!--\/\$-->/gs;
const MARKUP = /<script.*?<\/script>|<[^>]*>/gs;

/** The words of a page once it has loaded. They are sorted, because its parts may arrive in any order. */
export function finishedWords(html) {
  const text = html.replace(PLACEHOLDER, " ").replace(MARKUP, " ");
  return text.split(/\s+/).filter(Boolean).sort();
}
