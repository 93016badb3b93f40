import { svg } from "./dom.js";

// Strokes on a grid of 24 by 24.
const PATHS = {
  add: "M12 5v14M5 12h14",
  blow: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  chart: "M4 4v16h16M7 16l4-6 3 3 6-8",
  check: "M5 13l4 4L19 7",
  choice: "M12 21v-8L5 5M12 13l7-8M5 10V5h5M19 10V5h-5",
  close: "M6 6l12 12M18 6L6 18",
  combat: "M4 4l14 14M20 4L6 18M15 20l5-5M9 20l-5-5",
  commands: "M5 7l5 5-5 5M13 17h6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M5 5l14 14M19 5L5 19",
  danger: "M12 3l10 18H2zM12 10v5M12 18v.1",
  day: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 5l-1.5 1.5M5 19l1.5-1.5M19 19l-1.5-1.5",
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7z",
  downtime: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  due: "M6 3h12M6 21h12M7 3c0 8 10 10 10 18M17 3C17 11 7 13 7 21",
  files: "M12 4v11M8 11l4 4 4-4M4 16v4h16v-4",
  guide: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17v.1",
  heal: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
  home: "M3 11l9-8 9 8M6 9v11h12V9M10 20v-6h4v6",
  info: "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10z",
  list: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11v2h1v-2zM11.5 11v2h1v-2zM18 11v2h1v-2z",
  orders: "M3 6v13M3 16h18v3M21 16v-5H11v5M7 12v.1",
  players: "M7 3h10v18H7zM11 18h2",
  recap: "M6 3h9l4 4v14H6zM9 12h7M9 16h7",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  rest: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
  rules: "M4 7h16M4 17h16M9 4v6M15 14v6",
  secret: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM4 21L20 3",
  skip: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  slash: "M19 5L5 19",
  star: "M5 5l14 14M19 5L5 19M12 2v20M2 12h20",
  takeBack:
    "M7 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM2 20c0-9 10-9 10 0M17 4l-3 3 3 3M14 7h4a4 4 0 0 1 0 8h-2",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zv18M12 8h8M12 12h9M12 16h8",
  turn: "M6 6l8 6-8 6zM18 6v12",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  up: "M12 19V5M6 11l6-6 6 6",
  warning: "M12 4l8 8-8 8-8-8z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
