export interface Option {
  value: string;
  label: string;
}

interface Props {
  options: Option[];
  value: string;
  onSelect(value: string): void;
  id?: string;
  /** Its name, where no `<label>` gives one. */
  label?: string;
  describedBy?: string;
}

/** A value that is not among the options is shown as it is, and never as another. */
export function Select({ options, value, onSelect, id, label, describedBy }: Props) {
  const all = options.some((option) => option.value === value) ? options : [{ value, label: value }, ...options];
  return (
    <select
      id={id}
      class="field"
      aria-label={label}
      aria-describedby={describedBy}
      value={value}
      onChange={(event) => onSelect(event.currentTarget.value)}
    >
      {all.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
