import type { ReactNode } from "react";
import type { GateResult } from "../../shared/contract/result.ts";
import { visibleJson } from "../../shared/contract/visible-text.ts";
import { Section } from "../ui/layout.tsx";
import { TextBlock } from "../ui/text-block.tsx";

export function ModelResult({ title, result }: { title: string; result?: GateResult }): ReactNode {
  return (
    result && (
      <Section title={title} minor>
        <div className="model-result">
          <TextBlock label={title} text={visibleJson(result, 2)} />
        </div>
      </Section>
    )
  );
}
