import { basename } from 'node:path';

export default await Promise.resolve(basename(new URL(import.meta.url).pathname));
