/** Resolves once what has been drawn so far is on screen. For work that should not hold up a view's first screen. */
export function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
