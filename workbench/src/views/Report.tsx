import { useMemo } from "preact/hooks";

/** In a frame, a link to a part of the report would otherwise be taken as one to this page. */
function withOwnLinks(html: string) {
  const scripts = html.indexOf("<script");
  return html.slice(0, scripts).replaceAll(' href="#', ' href="about:srcdoc#') + html.slice(scripts);
}

/** The file that Save gives, walled off from the page and its storage. */
export function Report({ html }: { html: string }) {
  const content = useMemo(() => withOwnLinks(html), [html]);
  return <iframe key={content} class="report" title="Report" sandbox="allow-scripts allow-downloads" srcdoc={content} />;
}
