import { ArchivistError } from '../common/errors';

export const LEVELS = ['none', 'r', 'rw', 'rwd'] as const;

export type Level = (typeof LEVELS)[number];

/** The area of templates and assets. Every other area is a notebook, known by its ID. */
export const WORKSPACE_FILES = 'files';

/** Stands for a notebook that is not known, and so has the lowest level that any has. */
export const ANY_NOTEBOOK = 'any';

/** What a caller may do in each area. */
export class Access {
  constructor(
    private readonly levels: Readonly<Record<string, Level>> = {},
    private readonly otherwise: Level = 'rwd',
  ) {}

  /** Whether anything at all is withheld. If not, checks that cost a request can be skipped. */
  get limited(): boolean {
    return !this.allows(ANY_NOTEBOOK, 'rwd') || !this.allows(WORKSPACE_FILES, 'rwd');
  }

  get hidesNotebooks(): boolean {
    return !this.allows(ANY_NOTEBOOK, 'r');
  }

  equals(other: Access): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  allows(area: string, needed: Level): boolean {
    return reaches(this.levelOf(area), needed);
  }

  require(area: string, needed: Level): void {
    if (this.allows(area, needed)) return;
    const level = this.levelOf(area);
    const refuse = (what: string, details?: object): ArchivistError =>
      denied(`This needs the permission "${needed}" on ${what}.`, { needed, ...details });
    if (area === WORKSPACE_FILES) throw refuse(`workspace files (templates and assets), which have "${level}"`);
    if (area === ANY_NOTEBOOK) throw refuse('every notebook, since it concerns something that none holds now');
    throw level === 'none' ? hiddenNotebook() : refuse(`notebook ${area}, which has "${level}"`, { notebook: area });
  }

  private levelOf(area: string): Level {
    if (area !== ANY_NOTEBOOK) return this.levels[area] ?? this.otherwise;
    const chosen = Object.entries(this.levels).flatMap(([key, level]) => (key === WORKSPACE_FILES ? [] : level));
    return chosen.reduce((least, level) => (reaches(level, least) ? least : level), this.otherwise);
  }
}

function reaches(level: Level, needed: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(needed);
}

export function denied(reason: string, details?: Record<string, unknown>): ArchivistError {
  const message = `${reason} Only the user can change that, in Archivist's settings in SiYuan.`;
  return new ArchivistError('permission_denied', message, details);
}

/** It does not say which notebook, nor what was found there. */
export function hiddenNotebook(): ArchivistError {
  return denied('This involves a notebook whose permission is "none".');
}
