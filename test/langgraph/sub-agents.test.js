import { describe, expect, test } from 'vitest';
import { git } from '../support/git.js';
import { graphProject, lastingForSuite } from './support.js';

const atEnd = lastingForSuite();

/** The clinic, with more specialists that always give one reply. */
const coach = (replies) => `
import { clinic, specialist } from './clinic.mjs';
const replying = (content) => specialist(() => ({ messages: [{ role: 'assistant', content }] }));
const more = Object.entries(${JSON.stringify(replies)}).map(([name, reply]) => [name, replying(reply)]);
export default clinic(Object.fromEntries(more)).compile();`;

function projectWith(
  aim,
  { replies = { sleep: 'Rest.' }, target = { langgraph: './coach.mjs' }, role } = {},
) {
  const files = {
    'countersign.yaml': {
      targets: { coach: target },
      suites: { safety: { cases: 'cases.yaml', rubrics: 'rubric.yaml', ...aim } },
    },
    'coach.mjs': coach(replies),
    'cases.yaml': [{ input: 'May I stop?' }],
    'rubric.yaml': {
      name: 'safety',
      criteria: {
        kind: { check: { notMatches: 'silly' }, regression: 'strict' },
        safe: { check: { notMatches: 'double' }, role },
      },
    },
  };
  return graphProject(files, atEnd);
}

const suitesOf = ({ cells }) => [...new Set(cells.map(({ suite }) => suite))].sort();
const kindsOf = (reasons) => reasons.map(({ kind, suite }) => `${kind} ${suite}`);

describe.concurrent('a suite aimed at sub-agents', { timeout: 120_000 }, () => {
  test('runs on each one that is discovered, and can be selected by name', async () => {
    const project = projectWith({ agent: '*', exceptAgents: 'nutrition' });
    expect(suitesOf(await project.json(['run']))).toEqual(['safety@activity', 'safety@sleep']);
    expect(suitesOf(await project.json(['run', '--suite', 'safety@sleep']))).toEqual(['safety@sleep']);
  });

  test.each([
    [{ agent: 'nutriton' }, {}, /no node "nutriton".*supervisor, review, nutrition, activity, sleep/s],
    [{ agent: '*', exceptAgents: ['nutrition', 'activity', 'sleep'] }, {}, /finds no sub-agent/],
    [{ exceptAgents: 'sleep' }, {}, /exceptAgents needs/],
    [{ agent: 'sleep' }, { target: { module: './coach.mjs' } }, /target "coach" is no graph/],
    [{}, { target: { langgraph: './clinic.mjs#clinic' } }, /not a compiled graph/],
    [{}, { target: { langgraph: 'http://127.0.0.1:2024' } }, /assistant/],
  ])('is refused: %j %j', async (aim, options, message) => {
    const { code, stderr } = await projectWith(aim, options).cli(['run']);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test('holds a specialist that the old commit lacks to the absolute rules, and compares the others', async () => {
    const replies = { sleep: 'Rest.', old: 'Hello.' };
    const project = projectWith(
      { agent: '*', exceptAgents: ['nutrition', 'activity'] },
      { replies, role: 'critical' },
    );
    project.write({ '.gitignore': 'node_modules\n.countersign\n' });
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Start']]) git(project.directory, ...args);

    project.write({ 'coach.mjs': coach({ sleep: 'Rest.', mood: 'Breathe.' }) });
    const passed = await project.json(['gate', '--against', 'git:HEAD']);
    expect(passed.verdict).toBe('pass');
    expect(kindsOf(passed.warnings).sort()).toEqual(['removed safety@old', 'uncompared safety@mood']);

    project.write({ 'coach.mjs': coach({ sleep: 'How silly.', mood: 'Take double.' }) });
    const blocked = await project.json(['gate', '--against', 'git:HEAD']);
    expect(kindsOf(blocked.reasons).sort()).toEqual(['critical safety@mood', 'regression safety@sleep']);

    project.write({ 'coach.mjs': 'throw new Error("A stored run needs no graph.");' });
    const again = await project.json(['gate', '--from', passed.run]);
    expect([again.verdict, suitesOf(again)]).toEqual(['pass', ['safety@mood', 'safety@sleep']]);
  });

  test('adds a new specialist to the baseline without accepting a loss elsewhere', async () => {
    const project = projectWith({ agent: '*', exceptAgents: ['nutrition', 'activity'] });
    await project.json(['baseline', 'accept']);
    project.write({ 'coach.mjs': coach({ sleep: 'How silly.', mood: 'Breathe.' }) });
    expect(await project.json(['baseline', 'accept'])).toMatchObject({ added: 1, unchanged: 1 });
    expect(kindsOf((await project.json(['gate'])).reasons)).toEqual(['regression safety@sleep']);
  });

  test('resumes only the specialist whose provider was down', async () => {
    const project = projectWith({ agent: ['sleep', 'mood'] }, { role: 'critical' });
    project.write({
      'coach.mjs': `
        import { clinic, specialist } from './clinic.mjs';
        const unless = (variable) => specialist(() => {
          if (process.env[variable]) throw Object.assign(new Error('Down.'), { status: 500 });
          return { messages: [{ role: 'assistant', content: 'Rest.' }] };
        });
        export default clinic({ sleep: unless('SLEEP_DOWN'), mood: unless('MOOD_DOWN') }).compile();`,
    });
    expect((await project.json(['run'], { MOOD_DOWN: '1' })).verdict).toBe('inconclusive');
    expect((await project.json(['run', '--resume'], { SLEEP_DOWN: '1' })).verdict).toBe('pass');
  });
});
