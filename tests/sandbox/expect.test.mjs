import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { expect } from 'playwright/test';
import { checks, matrix, samples } from './cases/expect.mjs';
import { assertSame, inScript, outcomes } from './compare.mjs';

/** Playwright lets these pass although the values differ. Errand does not, and the manual says so. */
function isTooLenient(name, received, expected) {
  const areLists = [received, expected].every((value) => Array.isArray(value) || ArrayBuffer.isView(value));
  if (name === 'toEqual') return areLists && received.length !== expected.length;
  if (name !== 'toMatchObject') return false;
  if (areLists) return received.length !== expected.length || received.constructor !== expected.constructor;
  const isEmpty = (value) => typeof value === 'object' && Object.keys(value).length === 0;
  return (isEmpty(expected) && expected.constructor !== Object) || isEmpty(expected.x);
}

/** Playwright takes a deep stack trace for every check, which is half of what its verdicts cost. */
function withoutStacks(work) {
  const usual = Object.getOwnPropertyDescriptor(Error, 'stackTraceLimit');
  Object.defineProperty(Error, 'stackTraceLimit', { get: () => 0, set() {} });
  try {
    return work();
  } finally {
    Object.defineProperty(Error, 'stackTraceLimit', usual);
  }
}

test('value matchers reach the same verdicts as Playwright on every pair of sample values', async (t) => {
  const [{ value: ours }] = await inScript(t, [`(expect) => (${matrix})(expect, ${samples})`]);
  const values = samples();
  const differences = [];
  for (const [name, rows] of Object.entries(withoutStacks(() => matrix(expect, samples)))) {
    for (const [a, row] of rows.entries()) {
      for (const [b, theirs] of [...row].entries()) {
        const mine = ours[name][a][b];
        if (mine === theirs || (theirs === '1' && mine === '2' && isTooLenient(name, values[a], values[b]))) continue;
        differences.push(`${name}(${inspect(values[a])}, ${inspect(values[b])}) is ${mine}, not ${theirs}`);
      }
    }
  }
  assert.deepEqual(differences, []);
});

test('promises, asymmetric matchers, polling and extensions pass and fail as in Playwright', async (t) => {
  assertSame(checks, await inScript(t, checks), await outcomes(checks, expect));
});
