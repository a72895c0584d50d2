import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createAzure } from '@ai-sdk/azure';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOfObject } from '../../src/models/address-of.ts';

test.each(
  Object.entries({
    createAmazonBedrock,
    createAnthropic,
    createAzure,
    createGoogleGenerativeAI,
    createOpenAI,
  }),
)('a model from %s shows its address', (_, create) => {
  const baseURL = 'http://127.0.0.1/v1';
  expect(addressOfObject(create({ baseURL })('m'))).toBe(baseURL);
});

test('a model that lacks a part of its address has none', () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('AZURE_RESOURCE_NAME', undefined);
  expect(addressOfObject(createAzure({})('m'))).toBeUndefined();
});
