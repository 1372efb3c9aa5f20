import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Query } from "../gate/use-query.ts";
import { Button } from "./button.tsx";
import { Text } from "./text.tsx";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface TonedProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, children }: TonedProps): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function Notice({ tone = "neutral", icon, action, children }: TonedProps & { action?: ReactNode }): ReactNode {
  const Icon = icon ?? TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

export function ErrorNotice({ error }: { error?: string }): ReactNode {
  return (
    error && (
      <Notice tone="bad">
        <Text text={error} />
      </Notice>
    )
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}

export function Loading({ label = "Loading…" }: { label?: string }): ReactNode {
  return (
    <output className="loading">
      <Spinner />
      {label}
    </output>
  );
}

export function Failure({ error, onRetry }: { error: string; onRetry(): unknown }): ReactNode {
  return (
    <Empty icon={CircleAlert} title="This could not be shown" action={<Button onClick={onRetry}>Try again</Button>}>
      <Text text={error} />
    </Empty>
  );
}

export function Loaded<Data>({ query, children }: { query: Query<Data>; children(data: Data): ReactNode }): ReactNode {
  if (query.error) return <Failure error={query.error} onRetry={query.reload} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}
