import { textOf } from './content';
import type { Entry, Side } from './entry';

/** Gives the text of the last heading before a block, or nothing if it comes before the first. */
export function sectionFinder(side: Side): (entry: Entry) => string {
  let heading: Entry | undefined;
  const headings = side.entries.map((entry) => {
    const above = heading;
    if (entry.block.Type === 'NodeHeading') heading = entry;
    return above;
  });
  return (entry) => {
    const above = headings[entry.order];
    return above ? textOf(above.block) : '';
  };
}
