import { Component, type ReactNode } from "react";
import { messageOf } from "../../shared/contract/result.ts";
import { Failure } from "../ui/feedback.tsx";

/** A fault in one screen leaves the others, and so the inbox, within reach. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (error === undefined) return this.props.children;
    return <Failure error={error} onRetry={() => this.setState({ error: undefined })} />;
  }
}
