import type { ReactNode } from "react";
import type { ReviewStep } from "../../shared/contract/explanation.ts";
import { Badge, type Tone } from "../ui/feedback.tsx";
import { formatDuration, formatNumber } from "../ui/format.ts";
import { Section } from "../ui/layout.tsx";
import { Code, Text } from "../ui/text.tsx";
import { RuleId } from "./part-list.tsx";

const VERDICTS: Record<ReviewStep["verdict"], { label: string; tone: Tone }> = {
  allow: { label: "Allow", tone: "good" },
  ask: { label: "Ask", tone: "warn" },
  uncertain: { label: "Uncertain", tone: "neutral" },
  failed: { label: "Failed", tone: "bad" },
};

function costOf({ reused, milliseconds, tokens }: ReviewStep): string {
  const time = reused ? "From an identical request" : formatDuration(milliseconds);
  return tokens ? `${time} · ${formatNumber(tokens.input)} tokens in, ${formatNumber(tokens.output)} out` : time;
}

export function ReviewSteps({ steps }: { steps?: readonly ReviewStep[] }): ReactNode {
  if (!steps?.length) return null;
  return (
    <Section title="Model review" minor>
      <ol className="card divided">
        {steps.map((step, index) => (
          <li key={index} className="review-step">
            <div className="row wrap">
              <strong>Layer {step.layer}</strong>
              <Code text={step.model} limit={80} />
              <Badge tone={VERDICTS[step.verdict].tone}>{VERDICTS[step.verdict].label}</Badge>
              <span className="hint push">{costOf(step)}</span>
            </div>
            <p>
              <Text text={step.reason} /> {step.rule && <RuleId id={step.rule} />}
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
