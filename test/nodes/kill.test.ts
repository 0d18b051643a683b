import { expect } from 'vitest';
import { startNodes, testNodes } from '../support/nodes.ts';
import { eventually, expectPageAt, openRoomAt } from '../support/player.ts';
import { expectAllToFinish, playsOn, startMatch } from './matches.ts';

testNodes()(
  "a killed node's rooms play elsewhere within 10 s, with at most 2 s lost, and their replays verify",
  async ({ annotate }) => {
    const site = await startNodes();
    const { url, nodes, ownerOf } = site;
    const matches = await Promise.all(Array.from({ length: 6 }, () => startMatch(url)));
    const owners = await Promise.all(matches.map(({ code }) => ownerOf(code)));
    expect(
      owners
        .map(({ name }) => name.at(-1))
        .sort()
        .join(''),
    ).toBe('112233');

    // The node that the proxy prefers for this address, so that the front door has to move too.
    const invitation = (await openRoomAt(url, {})).url;
    const victim = nodes.find((node) => invitation.startsWith(node.url));
    const hit = matches.filter((_, index) => owners[index] === victim);
    const killedAtMs = performance.now();
    await victim.process.stop('SIGKILL');
    await eventually(() => hit.every(playsOn));
    const seconds = (performance.now() - killedAtMs) / 1000;
    const lost = Math.max(...hit.map(({ resumes: [{ tick, seenTick }] }) => seenTick - tick)) / 60;
    await annotate(`Playing again after ${seconds.toFixed(1)} s, with ${lost.toFixed(2)} s lost.`);
    expect(seconds).toBeLessThanOrEqual(10);
    expect(lost).toBeLessThanOrEqual(2);
    for (const { code, session } of hit)
      expect(await ownerOf(code)).toMatchObject({ url: session.route.current });
    expect(matches.filter(({ resumes }) => resumes.length > 0)).toEqual(hit);

    expect((await fetch(invitation)).url).toBe(url);
    await expectPageAt(url);
    for (const each of [url, ...nodes.map((node) => node.url)])
      expect((await fetch(`${each}metrics`)).status).toBe(404);
    await expectAllToFinish(site, matches);
  },
);
