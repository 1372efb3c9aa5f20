import { type ReactNode, useEffect, useRef } from "react";
import { Button, type ButtonProps } from "../ui/button.tsx";

/** Acts only on a press that began and ended while it was armed. A held key or a double click is no new press. */
export function ArmedButton({
  armed,
  onPress,
  ...props
}: ButtonProps & { armed: boolean; onPress(): void }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const pressIsStale = useRef(false);

  useEffect(() => {
    if (!armed) pressIsStale.current = button.current?.matches(":active") ?? false;
  }, [armed]);

  useEffect(() => {
    // Otherwise the button would have the keyboard when the window returns, and a typed space would press it.
    const release = (): void => button.current?.blur();
    addEventListener("blur", release);
    return () => removeEventListener("blur", release);
  }, []);

  return (
    <Button
      ref={button}
      aria-disabled={!armed}
      onPointerDown={() => (pressIsStale.current = !armed)}
      onKeyDown={(event) => (pressIsStale.current = !armed || event.repeat)}
      onClick={(event) => {
        if (armed && !pressIsStale.current && event.detail <= 1) onPress();
        pressIsStale.current = false;
      }}
      {...props}
    />
  );
}
