import type { Drawing, Picture } from '../charts/files.ts';
import type { Chart } from '../content.ts';
import { prose } from './prose.tsx';

/** The chart's heading is set as text, which can wrap, and cropped from the picture. The style sheet picks a picture. */
export function Figure({ chart, drawing }: { chart: Chart; drawing: Drawing }) {
  const picture = ({ svg, width, height, headingHeight }: Picture, size: string) => (
    <svg
      class={`chart ${size}`}
      aria-label={chart.title}
      viewBox={`0 ${headingHeight} ${width} ${height - headingHeight}`}
      style={`--width:${width}px`}
      dangerouslySetInnerHTML={{ __html: svg.slice(svg.indexOf('>') + 1, svg.lastIndexOf('</svg>')) }}
    />
  );
  return (
    <figure id={`chart-${chart.name}`}>
      <figcaption>
        <strong>{prose(chart.title)}</strong> {prose(chart.notes)}
      </figcaption>
      {picture(drawing.full, drawing.narrow ? 'wide' : 'only')}
      {drawing.narrow && picture(drawing.narrow, 'narrow')}
    </figure>
  );
}
