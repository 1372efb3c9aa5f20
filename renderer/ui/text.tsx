import type { ReactNode } from "react";
import { visibleLine, visibleRuns } from "../../shared/contract/visible-text.ts";
import { useStatus } from "../gate/gate-store.ts";
import { shortenHome } from "./format.ts";

/** Every text that comes from an agent, a file or the gate goes through this. */
export function Escaped({ text }: { text: string }): ReactNode {
  return visibleRuns(text).map((run, index) =>
    run.escaped ? (
      <span key={index} className="escape" title="A hidden character">
        {run.text}
      </span>
    ) : (
      run.text
    ),
  );
}

interface TextProps {
  text: string;
  /** Longer text ends in an ellipsis. */
  limit?: number;
  /** Keeps to one line, whatever the text holds. */
  line?: boolean;
}

function Clipped({ text, limit = 1000, line }: TextProps): ReactNode {
  const clipped = text.length > limit ? `${text.slice(0, limit)}…` : text;
  return <Escaped text={line ? clipped.replaceAll("\n", " ↵ ") : clipped} />;
}

export function Text(props: TextProps): ReactNode {
  return (
    <bdi dir="ltr" className={props.line ? "one-line" : "prose"}>
      <Clipped {...props} />
    </bdi>
  );
}

export function Code(props: TextProps): ReactNode {
  return (
    <code className={props.line ? "one-line" : undefined}>
      <Clipped {...props} />
    </code>
  );
}

export function Path({ path, line }: { path: string; line?: boolean }): ReactNode {
  const { userHome } = useStatus();
  return (
    <code className={line ? "one-line" : undefined} title={visibleLine(path.slice(0, 1000))}>
      <Clipped text={shortenHome(path, userHome).replaceAll("\n", "\\n")} limit={4096} />
    </code>
  );
}

/** For Gatehouse's own sentences, in which backticks enclose code. Never for an agent's text, whose backticks matter. */
export function Markup({ text }: { text: string }): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((piece, index) => (index % 2 === 1 ? <Code key={index} text={piece} /> : <Text key={index} text={piece} />));
}
