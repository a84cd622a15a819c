import { appendFile, readFile, rename, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { newId } from './ids.ts';

async function create(folder: string, request: IncomingMessage): Promise<string> {
  const id = newId();
  const note = await text(request);
  await appendFile(join(folder, 'audit.log'), `created ${id}\n`);
  await writeFile(join(folder, `${id}.draft`), note);
  await rename(join(folder, `${id}.draft`), join(folder, `${id}.txt`));
  return id;
}

function read(folder: string, request: IncomingMessage): Promise<string> {
  return readFile(join(folder, `${encodeURIComponent(request.url!.slice(1))}.txt`), 'utf8');
}

export function createNotes(folder: string): Server {
  return createServer(async (request, response) => {
    try {
      response.end(await (request.method === 'POST' ? create : read)(folder, request));
    } catch {
      response.writeHead(500).end();
    }
  });
}
