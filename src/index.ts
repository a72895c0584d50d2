export { defineConfig } from './project/define-config.ts';
