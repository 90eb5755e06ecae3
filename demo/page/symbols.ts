import { ICONS } from '../../src/ui/icons';

/** Plain drawings under the names of SiYuan's icons. */
const PATHS = {
  Add: 'M12 5v14M5 12h14',
  Bookmark: 'M6 4h12v17l-6-4-6 4z',
  Camera: 'M3 7h5l1-3h6l1 3h5v13H3zM9 13a3 3 0 1 0 6 0 3 3 0 1 0-6 0',
  Check: 'M4 4h16v16H4zM8 12l3 3 5-6',
  Close: 'M6 6l12 12M18 6L6 18',
  Copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  Database: 'M4 5h16v14H4zM4 10h16M10 5v14',
  Dot: 'M10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  Down: 'M6 9l6 6 6-6',
  Download: 'M12 4v11M7 11l5 5 5-5M4 20h16',
  Edit: 'M4 20l1-5L16 4l4 4L9 19z',
  Eye: 'M2 12q10-13 20 0-10 13-20 0M10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  File: 'M6 3h8l4 4v14H6z',
  Filter: 'M3 5h18l-7 8v6l-4-2v-4z',
  Focus: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  Folder: 'M3 5h7l2 3h9v11H3z',
  Forward: 'M4 12h16M14 6l6 6-6 6',
  History: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2',
  Image: 'M4 4h16v16H4zM4 17l5-5 4 4 3-3 4 4',
  Info: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 11v6M12 7v1',
  LayoutGrid: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  Link: 'M9 15l6-6M8 11l-3 3 5 5 3-3M16 13l3-3-5-5-3 3',
  List: 'M4 6h16M4 12h16M4 18h16',
  More: 'M12 5v1M12 11.5v1M12 18v1',
  Pin: 'M8 3h8l-1 7 3 4H6l3-4zM12 14v7',
  Refresh: 'M20 12a8 8 0 1 1-3-6M17 2v5h5',
  Right: 'M9 6l6 6-6 6',
  Search: 'M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M15 15l6 6',
  Sparkles: 'M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z',
  SplitLR: 'M4 4h16v16H4zM12 4v16',
  Tag: 'M3 3h8l10 10-8 8L3 11z',
  Terminal: 'M4 6l6 6-6 6M12 18h8',
  Trashcan: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  TriangleAlert: 'M12 3l10 18H2zM12 10v5M12 18v.5',
  Uncheck: 'M4 4h16v16H4z',
  Undo: 'M8 4L3 9l5 5M3 9h12a5 5 0 0 1 0 10h-4',
  Up: 'M6 15l6-6 6 6',
  Upload: 'M12 16V5M7 9l5-5 5 5M4 20h16',
  Workspace: 'M3 8l9-5 9 5-9 5zM3 14l9 5 9-5',
};

const STROKE = 'fill="none" stroke="currentColor" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"';

export const SYMBOLS =
  ICONS +
  Object.entries(PATHS)
    .map(([name, path]) => `<symbol id="icon${name}" viewBox="0 0 24 24"><path d="${path}" ${STROKE}/></symbol>`)
    .join('');
