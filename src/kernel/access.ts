import { ArchivistError } from '../common/errors';

export const LEVELS = ['none', 'r', 'rw', 'rwd'] as const;

export type Level = (typeof LEVELS)[number];

/** The area of templates and assets. Every other area is a notebook, known by its ID. */
export const WORKSPACE_FILES = 'files';

/** What a caller may do in each area. */
export class Access {
  constructor(
    private readonly levels: Readonly<Record<string, Level>> = {},
    private readonly otherwise: Level = 'rwd',
  ) {}

  /** Whether anything at all is withheld. If not, checks that cost a request can be skipped. */
  get limited(): boolean {
    return !this.allowsEverywhere('rwd');
  }

  get hiddenNotebooks(): string[] {
    return Object.keys(this.levels).filter((area) => area !== WORKSPACE_FILES && !this.allows(area, 'r'));
  }

  equals(other: Access): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  allows(area: string, needed: Level): boolean {
    return reaches(this.levelOf(area), needed);
  }

  allowsEverywhere(needed: Level): boolean {
    return [this.otherwise, ...Object.values(this.levels)].every((level) => reaches(level, needed));
  }

  require(area: string, needed: Level): void {
    if (this.allows(area, needed)) return;
    const level = this.levelOf(area);
    if (area !== WORKSPACE_FILES && level === 'none') throw hiddenNotebook();
    const [what, details] =
      area === WORKSPACE_FILES
        ? ['workspace files (templates and assets)', {}]
        : [`notebook ${area}`, { notebook: area }];
    throw denied(`This needs the permission "${needed}" on ${what}, which has "${level}".`, {
      ...details,
      needed,
      level,
    });
  }

  private levelOf(area: string): Level {
    return this.levels[area] ?? this.otherwise;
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
