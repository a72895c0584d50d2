import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '../support/git.js';
import { REPOSITORY } from '../support/project.js';

export const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');
export const tracked = (...patterns) =>
  git(REPOSITORY, 'ls-files', '-co', '--exclude-standard', ...patterns)
    .trim()
    .split('\n');
export const pages = tracked('README.md', 'docs/*.md', '*/README.md');
export const FENCED = /```([^\n`]*)\n(.*?)```/gs;

export const blocks = pages.flatMap((page) =>
  [...read(page).matchAll(FENCED)].map(([, language, code]) => ({ page, language, code })),
);
export const blocksIn = (page, language) =>
  blocks.filter((block) => block.page === page && block.language === language).map(({ code }) => code);
