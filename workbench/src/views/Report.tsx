import { useEffect, useState } from "preact/hooks";

/** The very file that Save gives. It is walled off from the page and its storage. */
export function Report({ html }: { html: string }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [html]);
  return address ? <iframe key={address} class="report" title="Report" sandbox="allow-scripts allow-downloads" src={address} /> : null;
}
