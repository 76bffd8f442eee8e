// A small line chart that stretches to fit.

const SVG = "http://www.w3.org/2000/svg";

function svg(tag, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** Each line is `{tone, points}`, with x from 0 to `width` and y from 0 to `height`. */
export function plot(lines, width, height) {
  const chart = svg("svg", { class: "plot", viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const place = ([x, y]) => [(100 * x) / (width || 1), 98 - (96 * y) / (height || 1)];
  for (const { tone, points, filled } of lines.filter((line) => line.points.length)) {
    const places = points.map(place);
    const d = `M${places.map((each) => each.map((value) => value.toFixed(1))).join("L")}`;
    const area = `${d}V100H${places[0][0]}Z`;
    if (filled) chart.append(svg("path", { class: `area ${tone}`, d: area }));
    chart.append(svg("path", { class: `line ${tone}`, d }));
  }
  return chart;
}
