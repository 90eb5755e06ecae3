import type { Kernel } from './client';

const passes = new WeakMap<Kernel, Map<string, Promise<unknown>>>();

/** The same connection, for one look at many documents: what they have in common is read once. Never write with it. */
export function onePass(kernel: Kernel): Kernel {
  const pass = Object.create(kernel) as Kernel;
  passes.set(pass, new Map());
  return pass;
}

export function isPass(kernel: Kernel): boolean {
  return passes.has(kernel);
}

/** Outside a pass it reads each time. */
export function oncePerPass<Value>(kernel: Kernel, key: string, read: () => Promise<Value>): Promise<Value> {
  const known = passes.get(kernel);
  const value = (known?.get(key) as Promise<Value> | undefined) ?? read();
  known?.set(key, value);
  return value;
}
