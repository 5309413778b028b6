// Components shared by the tabs.

import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Excerpt } from '../protocol.js';
import { detectTextDirection } from './display-text.js';

export function ExcerptText({ before, match, after }: Omit<Excerpt, 'id'>): VNode {
  return (
    <span class="excerpt" dir={detectTextDirection(before + match + after)}>
      {before}
      {match && <mark>{match}</mark>}
      {after}
    </span>
  );
}

export function PhraseText({ text }: { text: string }): VNode {
  return <bdi dir={detectTextDirection(text)}>{text}</bdi>;
}

interface ActionButtonProps {
  shortcut?: string;
  variant?: string;
  disabled?: boolean;
  title?: string;
  onClick(): void;
  children: ComponentChildren;
}

export function ActionButton({ shortcut, variant, children, ...buttonProps }: ActionButtonProps): VNode {
  return (
    <button type="button" class={`action ${variant ?? ''}`} {...buttonProps}>
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}

/** A row of a keyboard-navigable list. The current row is scrolled into view. */
export function ListRow({
  isCurrent,
  onClick,
  children,
}: {
  isCurrent: boolean;
  onClick(): void;
  children: ComponentChildren;
}): VNode {
  const rowRef = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (isCurrent) rowRef.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <li ref={rowRef} aria-current={isCurrent}>
      <button type="button" tabIndex={-1} onClick={onClick}>
        {children}
      </button>
    </li>
  );
}

export function ErrorMessage({ text }: { text?: string }): VNode | null {
  return text ? <p class="error-message">Cannot load this: {text}.</p> : null;
}

export function RemoveButton({ phrase, onClick }: { phrase: string; onClick(): void }): VNode {
  return (
    <button type="button" class="remove" aria-label={`Remove ${phrase}`} title="Remove" onClick={onClick}>
      ×
    </button>
  );
}

interface TextFormProps {
  label: string;
  placeholder?: string;
  /** Replaces the typed text whenever it changes. */
  value?: string;
  inputRef: RefObject<HTMLInputElement | null>;
  /** Receives the trimmed text. */
  onSubmitText(text: string): void;
  onCancel(): void;
  children?: ComponentChildren;
}

/** A form with one text field. Enter and Esc blur the field, which enables the shortcuts again. */
export function TextForm(props: TextFormProps): VNode {
  const { label, placeholder, value = '', inputRef, onSubmitText, onCancel, children } = props;
  const resetInput = (): void => {
    if (inputRef.current) inputRef.current.value = value;
  };
  useLayoutEffect(resetInput, [value]);
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    inputRef.current?.blur();
    onSubmitText(inputRef.current?.value.trim().replace(/\s+/g, ' ') ?? '');
  };
  const handleKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    inputRef.current?.blur();
    resetInput();
    onCancel();
  };
  return (
    <form onSubmit={handleSubmit} onKeyDown={handleKeyDown}>
      <input
        ref={inputRef}
        aria-label={label}
        placeholder={placeholder}
        dir="auto"
        maxLength={200}
        autocomplete="off"
      />
      {children}
    </form>
  );
}

interface SelectFieldProps<Value extends string> {
  label: string;
  /** The value and the text of each option. */
  options: [string, string][];
  value: Value;
  onChange(value: Value): void;
}

export function SelectField<Value extends string>(props: SelectFieldProps<Value>): VNode {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={({ currentTarget }) => props.onChange(currentTarget.value as Value)}
    >
      {props.options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
