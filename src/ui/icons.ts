/** Our own symbols, drawn in the line style of SiYuan's. */
export const ICONS = `<symbol id="iconArchivist" viewBox="0 0 24 24">
  <g fill="none" stroke="currentColor" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round">
    <rect x="2" y="3" width="20" height="5" rx="1.5"/>
    <path d="M4 8v11a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2V8M10.5 11l-2 2 2 2M8.5 13H13a2.3 2.3 0 0 1 0 4.6h-1"/>
  </g>
</symbol>`;
