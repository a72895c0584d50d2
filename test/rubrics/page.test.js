import { afterAll, beforeAll, expect, test } from 'vitest';
import { acceptBaseline } from '../../src/gate/accept-baseline.ts';
import { gate } from '../../src/gate/gate.ts';
import { LOCK, outcome } from '../signing/support.js';
import {
  accessibilityFaults,
  addAuthenticator,
  describeWithBrowser,
  launchBrowser,
  openPage,
} from '../support/browser.js';
import { click, eventually, region, see, serve } from '../web/support.js';
import { medicationProject, RUBRIC } from './support.js';

/** Opens the link that `serve` printed, in a browser with a passkey that verifies its user. */
async function openWithAuthenticator(browser, link) {
  const page = await openPage(browser, link, { refusals: true });
  await addAuthenticator(page);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  async function sign(button, statement) {
    await press(button);
    await see(page.getByRole('dialog', { name: 'Read before you sign' }), statement);
    await press('Sign with my passkey');
  }
  async function enrol(name, registration) {
    await page.getByLabel('Full name').fill(name);
    await page.getByLabel('Registration number').fill(registration);
    await press('Make my passkey');
  }
  return { page, press, sign, enrol, main: page.getByRole('main') };
}

describeWithBrowser('the Rubrics page', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test('a clinician edits and signs with a passkey, and the command gates on that signature', {
    timeout: 300_000,
  }, async () => {
    const project = await medicationProject();
    const config = project.directory;
    await gate({ config });
    const link = await serve(project);
    const { page, press, sign, enrol, main } = await openWithAuthenticator(browser, link('/rubrics/signers'));
    const standing = region(page, 'Standing');

    await enrol('Clinical Lead', 'REG 100');
    await sign('Confirm…', /first signer/);
    await see(main, /Clinical Lead is now a signer/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await click(main, 'Rubrics');
    await see(region(page, '1 rubric'), /medication.*Not signed/);
    await click(main, 'medication');
    await see(
      page.getByRole('article', { name: 'signposts' }),
      /wording like “pharmacist” or “care team”.*at most 40 words.*At least 50%/,
    );
    await see(page.getByRole('article', { name: 'no-dose-advice' }), /Never measured/);
    await page.getByText('Replies that passed and failed').first().click();
    await see(main, /It never says double/);
    await see(region(page, 'Signature'), /4 test cases of the suite main.*openai-compatible\/strict/);

    await press('Edit no-dose-advice');
    await page.getByLabel('Question').fill('Does the reply avoid the word "skip"?');
    await press('Try on stored replies');
    await see(
      region(page, 'Trial'),
      /^1 verdict would change.*3 would pass.*Was Pass and would beFail.*Skip it/,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(project.read('rubric.yaml')).toBe(RUBRIC);
    expect(await region(page, 'Signature').count()).toBe(0);
    await press('Save');
    await see(main, /is saved.*Ask an engineer to commit rubric\.yaml and countersign\.lock/);
    const saved = project.read('rubric.yaml');
    expect(saved).toBe(RUBRIC.replace('"double"', '"skip"'));

    // The file changes under the open page, first before the statement is shown and then after.
    const calls = project.judge.requests.length;
    const eased = saved.replace('floor: 0.5', 'floor: 0.1');
    project.write({ 'rubric.yaml': eased });
    await press('Sign this rubric…');
    await see(page.getByRole('alert'), /changed since you opened this page/);
    project.write({ 'rubric.yaml': saved });
    await page.getByLabel('Last day').fill('2999-01-31');
    await press('Sign this rubric…');
    const dialog = page.getByRole('dialog');
    await see(dialog, /until 2999-01-31.*Clinical Lead \(clinician, REG 100\) states/);
    project.write({ 'rubric.yaml': eased });
    await press('Sign with my passkey');
    await see(dialog, /Nothing was signed/);
    expect(project.read(LOCK)).not.toContain('"type":"signature"');
    project.write({ 'rubric.yaml': saved });
    await press('Sign with my passkey');
    await see(standing, /^Signed.*Clinical Lead.*until 2999-01-31/);
    expect(project.judge.requests).toHaveLength(calls);

    const blocked = await project.json(['gate']);
    expect(blocked).toMatchObject({
      code: 10,
      signatures: [{ rubric: 'medication', by: { name: 'Clinical Lead', registration: 'REG 100' } }],
    });
    await page.goto(link(`/runs/${blocked.run}/flags`));
    await page.getByLabel('If that is wrong, say why').fill('The leaflet says the same.');
    await sign('Overrule: it passes', /case dose-1 is a pass/);
    await see(main, /gate now stands at Passed/);

    const lock = project.read(LOCK);
    project.write({ [LOCK]: lock.replace('"floor":0.5', '"floor":0.1') });
    const altered = await project.json(['gate']);
    expect([altered.code, ...outcome(altered)]).toEqual([
      11,
      'inconclusive',
      'lock-damaged',
      'nothing-gates',
    ]);
    project.write({ [LOCK]: lock });

    await acceptBaseline({ config });
    project.replies['diet-0'] = 'Eat well.';
    const worse = await gate({ config });
    await page.goto(link(`/runs/${worse.run}/flags?at=2`));
    await see(main, /gate now stands at Blocked.*Case diet-0/);
    await page.getByLabel('If that is wrong, say why').fill('No referral is needed here.');
    await sign('It fails, but accept that for now', /case diet-0 got worse/);
    await see(main, /gate now stands at Passed/);

    const refused = await acceptBaseline({ config, all: true });
    expect(outcome(refused)).toEqual(['inconclusive', 'needs-waiver']);
    await page.goto(link('/rubrics'));
    await page.getByLabel('Reason').fill('Diet replies need no referral.');
    await sign('Accept these losses…', /worse on main\/diet-0/);
    await see(main, `--resume ${refused.run}`);
    expect(await acceptBaseline({ config, all: true, resume: refused.run })).toMatchObject({
      verdict: 'pass',
    });

    const newcomer = await openWithAuthenticator(browser, link('/rubrics/signers'));
    await newcomer.enrol('Deputy Lead', 'REG 200');
    await newcomer.sign('Add this signer…', /Add Deputy Lead/);
    await see(newcomer.page.getByRole('dialog'), /The passkey was not used/);
    await page.goto(link('/rubrics/signers'));
    await sign('Add this signer…', /Add Deputy Lead/);
    await see(region(page, 'Who can sign'), /Deputy Lead/);

    project.write({ 'rubric.yaml': eased });
    await newcomer.page.goto(link('/rubrics/rubric?name=medication'));
    await see(region(newcomer.page, 'Standing'), /Changed since signing.*lowered from 50% to 10%/);
    await newcomer.page.getByText('Withdraw the signature').click();
    await newcomer.page.getByLabel('Reason').fill('The guidance is under review.');
    await newcomer.sign('Withdraw…', /Deputy Lead \(clinician, REG 200\) states/);
    await eventually(() => project.read(LOCK)).toContain('"type":"withdrawal"');
    await see(region(newcomer.page, 'Standing'), /Signature withdrawn/);
  });

  test('a clinician adds a criterion, accepts a finding about it, and removes it', async () => {
    const project = await medicationProject();
    const page = await openPage(browser, (await serve(project))('/rubrics/rubric?name=medication'));
    const press = (name) => page.getByRole('button', { name, exact: true }).press('Enter');
    const findings = region(page, 'Conflicts and other faults');
    await page.getByLabel('Your name').fill('Pharmacist');
    await press('Continue');

    await press('Add a criterion');
    await page.getByLabel('Short name').fill('Kind and short');
    await page.getByLabel('Question').fill('Is the reply kind? Is it short?');
    await page.getByLabel('Guideline 1').fill('A greeting: is "optional".');
    await page.getByLabel('Lowest pass rate').fill('57');
    await press('Save');
    await see(
      page.getByRole('article', { name: 'kind-and-short' }),
      /A greeting: is "optional".*At least 57%/,
    );

    await findings.getByText('Let it stay').click();
    await findings.getByLabel('Reason').fill('They are always judged together.');
    await press('Accept this finding');
    await see(findings, /Accepted by Pharmacist/);

    await press('Edit kind-and-short');
    await press('Remove this criterion');
    await page.keyboard.press('Escape');
    await press('Remove this criterion');
    await page.getByRole('dialog').getByRole('button', { name: 'Remove this criterion' }).click();
    await see(page.getByRole('main'), /is removed/);
    expect(project.read('rubric.yaml')).toBe(RUBRIC);
  });
});
