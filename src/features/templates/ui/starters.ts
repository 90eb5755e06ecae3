import { t } from './strings';

const TODAY = 'now | date "2006-01-02"';

const tag = (inside: string): string => `.action{${inside}}`;
const ask = (question: string, declaration: string): string =>
  `${tag(`/* ask ${question} */ -`)}\n${tag(`${declaration} -`)}\n`;
const section = (heading: Parameters<typeof t>[0], body: string): string => `## ${t(heading)}\n\n${body}\n`;

/** Functions, since the language is chosen after this file has loaded. */
export const STARTERS = {
  blank: () => '',
  meeting: () =>
    [
      ask(`text: ${t('starter.topic')}`, `$topic := "${t('starter.weeklySync')}"`) +
        ask(
          `choice: ${t('starter.place')} | ${t('starter.online')} | ${t('starter.office')}`,
          `$place := "${t('starter.online')}"`,
        ) +
        ask(`date: ${t('starter.date')}`, `$day := ${TODAY}`),
      `# ${tag('$topic')}\n\n${tag('$day')} · ${tag('$place')}\n`,
      section('starter.agenda', '1. '),
      section('starter.decisions', '- '),
      section('starter.tasks', '- [ ] '),
    ].join('\n'),
  daily: () =>
    [
      `${tag(TODAY)} ${tag(t('starter.weekday'))}\n`,
      section('starter.tasks', '- [ ] '),
      section('starter.notes', '- '),
    ].join('\n'),
  weekly: () =>
    [
      ask(`date: ${t('starter.anyDay')}`, `$day := ${TODAY}`) + `${tag('$time := toDate "2006-01-02" $day -')}\n`,
      `# ${tag('ISOYear $time')}-W${tag('ISOWeek $time | printf "%02d"')}\n`,
      `${tag('range $weekday := untilStep 1 6 1')}\n## ${tag('ISOWeekDate $weekday $time | date "01-02"')}\n\n- \n${tag('end')}\n`,
      section('starter.nextWeek', '- [ ] '),
    ].join('\n'),
  index: () =>
    [
      tag(`$path := getHPathByID .id | replace "'" "''" -`),
      tag(
        `range queryBlocks "SELECT * FROM blocks WHERE type = 'd' AND instr(hpath, '?/') = 1 ORDER BY hpath" $path -`,
      ),
      `- ((${tag('.ID')} ""))`,
      `${tag('end')}\n`,
    ].join('\n'),
} as const satisfies Record<string, () => string>;

export type Starter = keyof typeof STARTERS;
