import { useLayoutEffect, useReducer } from 'preact/hooks';

/** State that lives outside the component tree. */
export class Observable<Value extends object> {
  value: Value;
  readonly listeners = new Set<() => void>();

  constructor(value: Value) {
    this.value = value;
  }

  updateValue(update: Partial<Value>): void {
    this.value = { ...this.value, ...update };
    for (const listener of this.listeners) listener();
  }
}

/** Returns the current value, and renders the component again whenever it changes. */
export function useObservable<Value extends object>(observable: Observable<Value>): Value {
  const [, incrementVersion] = useReducer((version: number) => version + 1, 0);
  useLayoutEffect(() => {
    const listener = (): void => incrementVersion(undefined);
    observable.listeners.add(listener);
    return () => observable.listeners.delete(listener);
  }, [observable]);
  return observable.value;
}
