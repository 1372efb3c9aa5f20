import { lazy, type ReactNode, Suspense } from "react";
import type { TimelineBar } from "../../shared/contract/report.ts";

/** The chart library is large, and only the report needs it. */
const TimelineChart = lazy(() => import("./timeline-chart.tsx").then((module) => ({ default: module.TimelineChart })));

export function Timeline({ bars }: { bars: TimelineBar[] }): ReactNode {
  return (
    <div className="timeline">
      <Suspense>
        <TimelineChart bars={bars} />
      </Suspense>
    </div>
  );
}
