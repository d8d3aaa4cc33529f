import { useState } from "preact/hooks";

interface Props {
  id: string;
  value: string;
  onCommit(value: string): void;
  /** What is wrong with a text, if anything. A wrong text is not committed. */
  check?(text: string): string | undefined;
  /** Whether it waits for Enter or for the focus to leave, since half of the text would be a mistake. */
  isPatient?: boolean;
  isNumber?: boolean;
  placeholder?: string;
  describedBy?: string;
  suggestions?: string[];
}

/** A text field that keeps what is being typed to itself until that makes sense. */
export function DraftField(props: Props) {
  const { id, value, onCommit, check, isPatient, isNumber, placeholder, describedBy, suggestions } = props;
  // A draft lapses when the value is changed in another way, as by a slider.
  const [draft, setDraft] = useState<{ text: string; of: string }>();
  if (draft && draft.of !== value) setDraft(undefined);
  const text = draft?.of === value ? draft.text : value;
  const problem = text === value ? undefined : check?.(text.trim());
  const take = (text: string, commits: boolean): void => {
    const isCommitted = commits && !check?.(text.trim());
    setDraft({ text, of: isCommitted ? text.trim() : value });
    if (isCommitted && text.trim() !== value) onCommit(text.trim());
  };
  return (
    <>
      <input
        id={id}
        class={isNumber ? "field numeric" : "field"}
        value={text}
        placeholder={placeholder}
        list={suggestions && `${id}-suggestions`}
        autocomplete="off"
        spellcheck={false}
        aria-invalid={Boolean(problem)}
        aria-describedby={problem ? `${id}-problem` : describedBy}
        onInput={(event) => take(event.currentTarget.value, !isPatient)}
        onChange={(event) => take(event.currentTarget.value, true)}
      />
      {suggestions && (
        <datalist id={`${id}-suggestions`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {problem && (
        <p id={`${id}-problem`} class="field-problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
