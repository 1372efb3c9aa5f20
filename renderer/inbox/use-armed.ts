import { useEffect, useMemo, useState } from "react";
import { flushSync } from "react-dom";

const ARMING_MILLISECONDS = 600;

/**
 * False for a moment after `shown` changes and after the window gets the keyboard or comes into view.
 * Input in that moment was meant for what stood there before.
 */
export function useArmed(shown: string): boolean {
  const [returns, setReturns] = useState(0);
  const occasion = useMemo(() => ({ shown, returns }), [shown, returns]);
  const [armedFor, setArmedFor] = useState<object>();

  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(occasion), ARMING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [occasion]);

  useEffect(() => {
    // Flushed, since the click that brought the window forward is the very next event.
    const disarm = (): void => flushSync(() => setReturns((count) => count + 1));
    addEventListener("focus", disarm);
    document.addEventListener("visibilitychange", disarm);
    return () => {
      removeEventListener("focus", disarm);
      document.removeEventListener("visibilitychange", disarm);
    };
  }, []);

  return armedFor === occasion;
}
