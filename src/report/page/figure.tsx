import type { Chart } from '../charts/chart.ts';
import type { Drawing } from '../charts/files.ts';

/** The chart's heading is set as text, which can wrap on a phone, and cropped from the picture. */
export function Figure({ chart, drawing }: { chart: Chart; drawing: Drawing }) {
  const { svg, width, height, headingHeight } = drawing;
  const content = svg.slice(svg.indexOf('>') + 1, svg.lastIndexOf('</svg>'));
  return (
    <figure id={`chart-${chart.name}`}>
      <figcaption>
        <strong>{chart.title}</strong>
        {chart.notes}
      </figcaption>
      <div class="scroll">
        <svg
          class="chart"
          aria-label={chart.title}
          viewBox={`0 ${headingHeight} ${width} ${height - headingHeight}`}
          style={`--width:${width}px`}
          dangerouslySetInnerHTML={{ __html: content }}
        />
      </div>
    </figure>
  );
}
