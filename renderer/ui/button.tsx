import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "danger" | "quiet" | "link";
  icon?: LucideIcon;
}

export function Button({ variant, icon: Icon, children, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className="button" data-variant={variant} {...props}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button variant="quiet" className="button icon-button" aria-label={label} title={label} {...props} />;
}
