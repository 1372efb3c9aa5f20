// Every icon is the same tower on a 16-unit grid. The state shows in the emblem as well as in the colour,
// since macOS draws tray icons in one colour.

const TOWER =
  "M1 1.6q0-.6.6-.6h1.8q.6 0 .6.6V3h2V1.6q0-.6.6-.6h2.8q.6 0 .6.6V3h2V1.6q0-.6.6-.6h1.8q.6 0 .6.6V14q0 1-1 1H2q-1 0-1-1z";

const filled = (outline) => (ink) => `<path d="${outline}" fill="${ink}"/>`;
const stroked = (line, width) => (ink) =>
  `<path d="${line}" fill="none" stroke="${ink}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

const DOORWAY = filled("M5 16V9a3 3 0 0 1 6 0v7z");
const MOON = filled("M7.6 5.3a3.9 3.9 0 1 0 4.2 4.6 3.2 3.2 0 0 1-4.2-4.6z");
const WARNING = stroked("M8 5.9v3.4M8 12.3v.01", 2);
const CROSS = stroked("M5.6 6.6l4.8 4.8m0-4.8l-4.8 4.8", 1.8);

// Drawn as lines, so that the icons do not depend on the fonts of the machine that builds them.
const COUNTS = {
  1: "M6.4 7l2.1-1.4v7",
  2: "M5.8 7.3c.3-2.4 4.4-2.4 4.4.2 0 1.8-2.6 3-4.3 5h4.4",
  3: "M6 6.6c1-1.7 4-1.3 4 .6 0 1.1-.9 1.7-2.2 1.7 1.5 0 2.4.7 2.4 1.8 0 2.2-3.4 2.5-4.4.8",
  4: "M9.4 12.6v-7l-4 5.1h5.3",
  5: "M9.9 5.6H6.5l-.4 3.1c1.7-1.1 4.1-.4 4.1 1.6 0 2.6-3.3 2.9-4.3 1.3",
  6: "M9.6 5.8C7.4 4.9 5.8 6.6 5.8 10.3a2.2 2.2 0 1 0 4.4 0 2.2 2.1 0 1 0-4.4 0",
  7: "M5.8 5.6h4.4l-3 7",
  8: "M8 8.8a1.9 1.65 0 1 0-.01 0zM8 8.8a2.2 1.9 0 1 1-.01 0z",
  9: "M6.4 12.3c2.2.9 3.8-.8 3.8-4.5a2.2 2.2 0 1 0-4.4 0 2.2 2.1 0 1 0 4.4 0",
  many: "M3.9 12.3c2.2.9 3.8-.8 3.8-4.5a2.1 2.2 0 1 0-4.2 0 2.1 2.1 0 1 0 4.2 0M9.9 9h3.2M11.5 7.4v3.2",
};

/** The colours are middle tones, which show on light and dark panels alike. Without `ink` the emblem is a hole. */
export const TRAY_STATES = {
  idle: { emblem: DOORWAY, colour: "#6572f0" },
  "never-ask": { emblem: MOON, colour: "#0d9488", ink: "#fff" },
  "approve-all": { emblem: WARNING, colour: "#e5383b", ink: "#fff" },
  error: { emblem: CROSS, colour: "#78808f", ink: "#fff" },
  ...Object.fromEntries(
    Object.entries(COUNTS).map(([count, line]) => [
      `waiting-${count}`,
      { emblem: stroked(line, 1.5), colour: "#f5a623", ink: "#231600" },
    ]),
  ),
};

function tower({ emblem, colour, ink }) {
  if (ink) return `<path d="${TOWER}" fill="${colour}"/>${emblem(ink)}`;
  return `<mask id="hole"><rect width="16" height="16" fill="#fff"/>${emblem("#000")}</mask>
    <path d="${TOWER}" fill="${colour}" mask="url(#hole)"/>`;
}

const svg = (side, content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}">${content}</svg>`;

export const drawTrayIcon = (state) => svg(16, tower(state));

export const drawTemplateIcon = ({ emblem }) => svg(16, tower({ emblem, colour: "#000" }));

/** The tile keeps the margin and corners that macOS expects of an app's icon. */
export function drawAppIcon() {
  const portcullis = "M6.5 6v5.4M8 5.6v5.8M9.5 6v5.4M4.8 8.3h6.4M4.8 10h6.4";
  return svg(
    1024,
    `<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#7481f7"/><stop offset="1" stop-color="#3f3cbb"/></linearGradient>
    <rect x="100" y="100" width="824" height="824" rx="185" fill="url(#sky)"/>
    <g transform="translate(224 224) scale(36)">
      ${tower({ emblem: DOORWAY, colour: "#fff" })}${stroked(portcullis, 0.42)("#fff")}
    </g>`,
  );
}
