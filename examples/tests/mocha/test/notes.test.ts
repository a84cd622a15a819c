import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import esmock from 'esmock';

const { createNotes } = await esmock('../src/notes.ts', { '../src/ids.ts': { newId: () => 'note-1' } });

describe('notes', () => {
  let folder: string;
  let server: Server;
  let url: string;

  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'notes-'));
    server = createNotes(folder).listen(0, '127.0.0.1');
    await once(server, 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });

  afterEach(async () => {
    await once(server.close(), 'close');
    rmSync(folder, { recursive: true });
  });

  const post = async (body: string) => (await fetch(url, { method: 'POST', body })).text();

  it('answers with the id', async () => {
    assert.equal(await post('milk'), 'note-1');
  });

  it('gives a note back', async () => {
    const response = await fetch(`${url}/${await post('milk')}`);
    assert.equal(await response.text(), 'milk');
  });

  it('audits a new note', async () => {
    await post('milk');
    assert.equal(readFileSync(join(folder, 'audit.log'), 'utf8'), 'created note-1\n');
  });

  // This one fails.
  it('says 404 for an unknown note', async () => {
    const response = await fetch(`${url}/nothing`);
    assert.equal(response.status, 404);
  });
});
