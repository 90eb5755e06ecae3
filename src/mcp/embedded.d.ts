// Both are built by `scripts/embedded-builds.ts`.

/** The App's page, from `app/main.ts`. */
declare module 'virtual:mcp-app' {
  const html: string;
  export default html;
}

/** The program `main.ts` as CommonJS, deflated and in Base64. */
declare module 'virtual:mcp-server' {
  const packed: string;
  export default packed;
}
