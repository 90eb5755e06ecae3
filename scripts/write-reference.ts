import { writeFileSync } from 'node:fs';
import { referencePages } from './reference';

for (const [path, text] of referencePages()) writeFileSync(path, text);
