import { expect, test } from 'vitest';
import { withCaution } from '../../src/features/assets/ui/commands';
import { setLanguage } from '../../src/ui/i18n';

test('a caution follows a note after a space in English, and directly in Chinese', () => {
  const panel = { despite: ['data/a'] };
  expect(withCaution({ despite: [] }, 'Remove.')).toBe('Remove.');
  expect(withCaution(panel, 'Remove {second}.')).toMatch(/^Remove \{second\}\. 1 place/);
  setLanguage('zh-CN');
  expect(withCaution(panel, '移除。')).toMatch(/^移除。有 1 处/);
});
