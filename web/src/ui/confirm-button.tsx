import { useEffect, useId, useRef, useState } from 'react';

interface Props {
  /** Names the button, and the one that confirms it. */
  children: string;
  question: string;
  consequence: string;
  className?: string;
  disabled?: boolean;
  onConfirm(): void;
}

/** For what is lost or hard to bring back. The focus starts on "Cancel", so a second Enter does no harm. */
export function ConfirmButton({
  children,
  question,
  consequence,
  className = 'button',
  disabled,
  onConfirm,
}: Props) {
  const [isAsking, setAsking] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    if (isAsking) dialog.current?.showModal();
  }, [isAsking]);
  const close = () => dialog.current?.close();
  const confirm = () => {
    close();
    onConfirm();
  };
  return (
    <>
      <button type="button" className={className} disabled={disabled} onClick={() => setAsking(true)}>
        {children}
      </button>
      {isAsking && (
        <dialog
          ref={dialog}
          className="statement"
          aria-labelledby={heading}
          onClose={() => setAsking(false)}
          // A form around it may have its own use for Escape.
          onKeyDown={(event) => event.stopPropagation()}
        >
          <div className="stack">
            <h2 id={heading}>{question}</h2>
            <p>{consequence}</p>
            <div className="row">
              <button type="button" className="button" onClick={close}>
                Cancel
              </button>
              <button
                type="button"
                className="button danger push"
                onClick={({ detail }) => detail <= 1 && confirm()}
              >
                {children}
              </button>
            </div>
          </div>
        </dialog>
      )}
    </>
  );
}
