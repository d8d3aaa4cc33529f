/** Strokes on a grid of 24. */
const PATHS = {
  back: "M19 12H5m6-6-6 6 6 6",
  next: "M5 12h14m-6-6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7.5",
  warning: "M12 4 2.8 20h18.4zM12 10v4.5m0 2.7v.1",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5.5M12 7.7v.1",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  save: "M5 4h11l4 4v12H4V4zM8 4v5h7V4M8 20v-6h8v6",
  download: "M12 4v11m-5-4.5 5 5 5-5M4 20h16",
  upload: "M12 16V5M7 9.5l5-5 5 5M4 20h16",
  share: "M14 4l7 7-7 7v-4.5C9 13.5 6 15 3.5 19c.5-6 4-10 10.5-10.5z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4 19 5",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  restart: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  stop: "M5.5 5.5h13v13h-13z",
  hint: "M9 18h6m-5 3h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  play: "M7 4.5v15l12-7.5z",
  chart: "M5 20v-7m7 7V4m7 16V9",
  code: "m8 7-5 5 5 5m8-10 5 5-5 5M13.5 5l-3 14",
  table: "M3.5 5h17v14h-17zM3.5 10h17M3.5 14.5h17M9.5 5v14",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  dice: "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM8.5 8.5v.1m7-.1v.1M12 12v.1m-3.5 3.4v.1m7-.1v.1",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1L7.6 14 3 9.6l6.3-.8z",
  sword: "M20 4h-4l-8.5 8.5 4 4L20 8zM5 11l8 8M8.5 15.5 4 20",
  cards: "M10 4h10v14H10zM7 6.5l-4 1 3.5 13.5 6-1.5",
  map: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14",
  people: "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20a6 6 0 0 1 12 0M16 5.2a3 3 0 0 1 0 5.6M21 20a6 6 0 0 0-3.5-5.4",
  flame: "M12 3c.5 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-3.5 2-4.5.3 1.5 1 2.3 2 2.5-.5-4 0-7 2-10z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  coin: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5h5v5h-5z",
  shield: "m12 3 8 3v6c0 4.5-3.3 7.5-8 9-4.7-1.5-8-4.5-8-9V6z",
  bolt: "M13 3 5 13.5h6L10.5 21 19 10h-6z",
  split: "M12 21v-8L5.5 5M12 13l6.5-8M5 10V4.5h5M19 10V4.5h-5",
  crown: "m3 7 5 4.5L12 5l4 6.5L21 7l-2 12H5z",
  wand: "M4 20 15 9M17 3v2.5M21 7h-2.5M20.5 3.5 19 5M12 4l1 1.5m5.5 5.5L20 12",
  bag: "M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4",
  target: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 2v5m0 10v5M2 12h5m10 0h5",
  layers: "m12 4 9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5S5 16.5 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
