const HARMLESS_STYLE =
  /^\s*(color|background-color|font-(family|size|style|weight)|text-(align|shadow)|-webkit-text-(stroke|fill-color))\s*:[^\\]*$/i;

/** A note's colours and fonts, without what could move it over our buttons or load something. */
export function safeStyle(style = ''): string | undefined {
  const declarations = style.split(';').filter((declaration) => HARMLESS_STYLE.test(declaration));
  return declarations.join(';') || undefined;
}

/** The address of an image, sound or video, unless it is of a kind that the editor would not load either. */
export function mediaUrl(source: string, origin: string): string | undefined {
  if (/^(https?:|data:image\/)/i.test(source)) return source;
  return /^(\.?\/)?(assets|emojis)\//.test(source) ? `${origin}/${source.replace(/^\.?\//, '')}` : undefined;
}
