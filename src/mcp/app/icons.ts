/** The shared components name SiYuan's icons, which a host does not have. */
const OUTLINES = {
  Back: 'M19 12H5m6-6-6 6 6 6',
  Bookmark: 'M7 3.5h10a1 1 0 0 1 1 1v16l-6-4-6 4v-16a1 1 0 0 1 1-1z',
  Check: 'm5 13 4.5 4.5L19 7',
  Close: 'm6 6 12 12M6 18 18 6',
  Refresh: 'M20 4v5h-5m4.5-.5A8 8 0 1 0 20 13',
  Trashcan: 'M4 6.5h16M9.5 6.5v-3h5v3M6.5 6.5l.8 14h9.4l.8-14M10 11v5m4-5v5',
  TriangleAlert: 'M12 3.5 21.5 20h-19zM12 10v4m0 3v.1',
  Workspace: 'm12 3.5 9 5-9 5-9-5zM3 14.5l9 5 9-5',
};

export const ICON_SHEET = `<svg style="display: none">${Object.entries(OUTLINES)
  .map(([name, path]) => `<symbol id="icon${name}" viewBox="0 0 24 24"><path d="${path}"/></symbol>`)
  .join('')}</svg>`;
