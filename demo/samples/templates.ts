import { toBytes } from '../../src/common/bytes';
import { createTemplate, updateTemplate } from '../../src/features/templates/actions';
import { fileOf } from '../../src/features/templates/paths';
import { STARTERS } from '../../src/features/templates/ui/starters';
import type { Kernel } from '../../src/kernel/client';
import { writeFile } from '../../src/kernel/files';

const FAULTY = `# Bake of {{ now | date "2006-01-02" }}

Started at .action{now | date "HH:mm"} for .action{.Title}.

![Crumb](assets/crumb.png)

.action{range until 3}
- [ ] Fold the dough
`;

/** Good templates, one with an earlier version, one full of mistakes, and a package as the marketplace installs it. */
export async function addSample(kernel: Kernel): Promise<void> {
  const files = {
    'Daily note.md': STARTERS.daily(),
    'Work/Index of child documents.md': STARTERS.index(),
    '周报/本周.md': STARTERS.weekly(),
    'Bake (needs mending).md': FAULTY,
    'reading-kit/template.json': JSON.stringify({ name: 'reading-kit', version: '1.0.0' }),
    'reading-kit/Book.md': '# .action{.title}\n\n## Quotes\n\n> \n',
  };
  for (const [path, text] of Object.entries(files)) await writeFile(kernel, fileOf(path), toBytes(text));
  const context = { kernel, caller: 'panel' as const };
  await createTemplate.run(context, { path: 'Work/Meeting', markdown: '# Meeting\n\n## Agenda\n\n1. \n' });
  await updateTemplate.run(context, { path: 'Work/Meeting', markdown: STARTERS.meeting() });
}
