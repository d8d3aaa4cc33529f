import { Icon, type IconName } from "./icon.js";

interface Props {
  label: string;
  onClick(): void;
  icon?: IconName;
  /** Such as `primary` or `quiet`. With `bare`, only the icon is seen. */
  look?: string;
  title?: string;
  disabled?: boolean;
}

export function Button({ label, onClick, icon, look = "", title, disabled }: Props) {
  const tip = title ?? (look.includes("bare") ? label : undefined);
  return (
    <button type="button" class={`button ${look}`} title={tip} disabled={disabled} onClick={() => onClick()}>
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}
