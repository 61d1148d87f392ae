import { useEffect, useRef, useState } from "preact/hooks";

/** One of the report's charts, drawn by the report's own specs.js. */
export function Drawn({ chart, rules }: { chart: Chart; rules: string[] }) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [chosen, setChosen] = useState("");
  const views = [...new Set(chart.points.map(([view]) => view))];
  const shown = views.includes(chosen) ? chosen : views[0];

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.round(contentRect.width)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0) return;
    let view: ReturnType<typeof viewOf> | undefined;
    // The figures are painted first. The old chart stays until the new one is whole.
    const later = setTimeout(() => {
      const data = chart.points.filter(([own]) => own === shown).map((point) => datumOf(chart, point));
      const spans = chart.spans.filter((span) => span.view === shown);
      const paper = document.createElement("div");
      view = viewOf(specOf({ chart, data, spans, rules: rules.map(fitForVega), width, whole: false }));
      view.initialize(paper).hover().runAsync().then(() => holder.current?.replaceChildren(paper), reportError);
    }, 30);
    return () => {
      clearTimeout(later);
      view?.finalize();
    };
  }, [chart, shown, width]);

  return (
    <>
      {views.length > 1 && (
        <label class="view">
          {chart.viewTitle}{" "}
          <select value={shown} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>{views.map((view) => <option key={view}>{view}</option>)}</select>
        </label>
      )}
      <div class="chart" ref={holder} />
    </>
  );
}
