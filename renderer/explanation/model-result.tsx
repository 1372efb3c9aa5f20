import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { GateResult } from "../../shared/contract/result.ts";
import { visibleJson } from "../../shared/contract/visible-text.ts";
import { IconButton } from "../ui/button.tsx";
import { Section } from "../ui/layout.tsx";
import { TextBlock } from "../ui/text-block.tsx";
import { showFailure } from "../ui/toast.tsx";

export function ModelResult({ title, result }: { title: string; result?: GateResult }): ReactNode {
  const [copied, setCopied] = useState<GateResult>();
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(visibleJson(result)).then(() => setCopied(result), showFailure);
  return (
    result && (
      <Section title={title} minor>
        <div className="model-result">
          <TextBlock label={title} text={visibleJson(result, 2)} />
          <IconButton label="Copy JSON" icon={copied === result ? Check : Copy} onClick={copy} />
        </div>
      </Section>
    )
  );
}
